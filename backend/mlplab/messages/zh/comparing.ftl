## The plan of a sweep

plan-vary-and-against = 不能与 vary 同时使用。请只给出其中之一。
plan-too-large = { $groups } 组、每组 { $seeds } 个种子，太多了。最多 { $most_groups } 组、{ $most_runs } 次训练。
plan-needs-an-end = 扫描需要一个终点。请给出一个数。
plan-groups-alike = 有两组除种子外完全相同，而种子本来就会变化。
plan-setting-twice = { $setting } 出现了两次。请把它的所有取值写在一处。
plan-accuracy-needs-classes = 只有分类任务才有准确率。请按损失比较。
plan-order-needs-against = 指的是 against 中的配置。请给出它们，或去掉此项。

## The verdict on a group

verdict-no-run-ended = 没有一次训练进行到最后。
verdict-all-diverged = 已结束的训练全都发散了。
verdict-some-diverged = { $runs } 次训练中有 { $count } 次发散，不计入成绩。
verdict-diverges-more = 它比其他设置更常发散，而且不是运气。
verdict-one-seed = 只有一个种子，无法区分差别与运气。
verdict-few-seeds-in-common = 它和最佳者都训练到最后的种子太少。
verdict-nothing-to-compare = 其他设置完成的训练太少，无法与它比较。
verdict-one-group = 只有一种设置：各次训练的差别全凭运气。
verdict-ratio = 逐个种子比较，它的损失通常是最佳者的 { $ratio } 倍（{ $low } 到 { $high }）
verdict-gap = 逐个种子比较，它的准确率比最佳者低 { $gap } 个百分点（{ $low } 到 { $high }）
verdict-worse = 更差，而且不是运气：{ $size }。
verdict-tied = 与最佳者分不出高下：{ $size }。
verdict-best-but-tied = 表现最好，但可能只是运气：它与另外 { $count } 组持平。
verdict-best-of-all = 表现最好，而且不是运气。
verdict-best-of-these = 在能够比较的设置中表现最好。

## The summary of a sweep

sweep-group = 设置 { $number }（{ $values }）
summary-loss = 损失为 { $loss }
summary-accuracy = 准确率为 { $accuracy }
summary-no-runs = 没有一次训练进行到最后，因此没有做任何比较。
summary-no-best = 没有哪种设置训练得足够好，称得上最佳。
summary-nothing-compared = 进行到最后的训练太少，无法比较各种设置。
summary-one-group = 这种设置的{ $score }。各次训练的差别全凭运气。
summary-one-seed = { $group }排在第一，{ $score }。只有一个种子，无法区分差别与运气，因此不下结论。
summary-best = { $group }表现最好，{ $score }。
summary-best-of-steady = 在发散最少的设置中，{ $group }表现最好，{ $score }。
summary-tied = 它领先另外 { $count } 种设置，可能只是运气。
summary-worse = 有 { $count } 种设置更差，而且不是运气。
summary-all-worse = 它的领先不是运气。
summary-unjudged = 有 { $count } 种设置完成的训练太少，无法比较。
summary-disagree = 损失和准确率的结论不一致：{ $group }的{ $score }，而前者为 { $ours }。
summary-disagree-for-real = 这个差距不是运气，请按你更看重的指标来选。
summary-disagree-by-luck = 这个差距可能只是运气。
summary-one-diverged = { $group }的 { $runs } 次训练中有 { $count } 次发散。
summary-many-diverged = { $groups } 种设置共有 { $count } 次训练发散，不计入成绩。

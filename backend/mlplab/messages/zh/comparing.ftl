## The plan of a sweep

plan-vary-and-against = 不能与 vary 同时使用。请只给出其中之一。
plan-too-large = { $groups } 组、每组 { $seeds } 个种子，太多了。最多 { $most_groups } 组、{ $most_runs } 次训练。
plan-needs-an-end = 扫描需要一个终点。请给出一个数。
plan-groups-alike = 有两组除种子外完全相同，而种子本来就会变化。

## The verdict on a group

verdict-no-run-ended = 没有一次训练进行到最后。
verdict-all-diverged = 每次训练都发散了。
verdict-some-diverged = 发散的训练对它不利：{ $runs } 次中有 { $count } 次。
verdict-one-seed = 只有一个种子，无法区分差别与运气。
verdict-one-group = 只有一种设置：各次训练的差别全凭运气。
verdict-ratio = 逐个种子比较，它的损失通常是最佳者的 { $ratio } 倍（{ $low } 到 { $high }）
verdict-worse = 更差，而且不是运气：{ $size }。
verdict-tied = 与最佳者分不出高下：{ $size }。
verdict-best-but-tied = 损失最低，但可能只是运气：它与另外 { $count } 组持平。
verdict-best = 损失最低，而且不是运气。

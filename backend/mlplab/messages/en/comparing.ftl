## The plan of a sweep

plan-vary-and-against = cannot be combined with vary. Give one of them.
plan-too-large = { $groups } groups of { $seeds } seeds are too many. Use at most { $most_groups } groups and { $most_runs } runs.
plan-needs-an-end = a sweep needs an end. Give a number.
plan-groups-alike = two groups are the same but for their seeds, which seeds already varies.
plan-setting-twice = { $setting } is varied twice. Give all its values in one place.
plan-accuracy-needs-classes = only classes have an accuracy. Compare by loss.
plan-order-needs-against = is about the specs of against. Give them, or leave it out.

## The verdict on a group

verdict-no-run-ended = None of its runs trained to the end.
verdict-all-diverged = Every run that ended diverged.
verdict-some-diverged = Runs that diverged, which the scores leave out: { $count } of { $runs }.
verdict-diverges-more = It diverges more often than the others, by more than luck.
verdict-one-seed = One seed cannot tell a difference from luck.
verdict-few-seeds-in-common = Too few seeds trained to the end both here and in the best.
verdict-nothing-to-compare = No other setting has runs enough to compare it with.
verdict-one-group = One setting: its runs differ by luck alone.
verdict-ratio = seed for seed, its loss is typically { $ratio } times the best's ({ $low } to { $high })
verdict-gap = seed for seed, its accuracy is { $gap } percentage points below the best's ({ $low } to { $high })
verdict-worse = Worse by more than luck: { $size }.
verdict-tied = Cannot be told from the best: { $size }.
verdict-best-but-tied = It did best, but that may be luck: it is tied with { $count } of the others.
verdict-best-of-all = It did best, by more than luck.
verdict-best-of-these = It did best of the settings that could be compared.

## The summary of a sweep

sweep-group = Setting { $number } ({ $values })
summary-loss = a loss of { $loss }
summary-accuracy = an accuracy of { $accuracy }
summary-no-runs = No run trained to the end, so nothing was compared.
summary-no-best = No setting trained well enough to be called the best.
summary-nothing-compared = Too few runs trained to the end to compare the settings.
summary-one-group = This setting reaches { $score }. Its runs differ by luck alone.
summary-one-seed = { $group } came first, with { $score }. One seed cannot tell a difference from luck, so there is no verdict.
summary-best = { $group } did best, with { $score }.
summary-best-of-steady = Of the settings that diverged least, { $group } did best, with { $score }.
summary-tied = Its lead over { $count ->
        [one] one other setting
       *[other] { $count } other settings
    } may be luck.
summary-worse = { $count ->
        [one] One setting is
       *[other] { $count } settings are
    } worse by more than luck.
summary-all-worse = Its lead is more than luck.
summary-unjudged = { $count ->
        [one] One setting has
       *[other] { $count } settings have
    } too few finished runs to be compared.
summary-disagree = Loss and accuracy disagree: { $group } has { $score }, against { $ours }.
summary-disagree-for-real = That gap is more than luck, so choose by the measure that matters to you.
summary-disagree-by-luck = That gap may be luck.
summary-one-diverged = { $group } diverged in { $count } of { $runs } runs.
summary-many-diverged = In { $groups } settings, { $count } runs diverged. The scores leave them out.

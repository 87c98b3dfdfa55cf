## The plan of a sweep

plan-vary-and-against = cannot be combined with vary. Give one of them.
plan-too-large = { $groups } groups of { $seeds } seeds are too many. Use at most { $most_groups } groups and { $most_runs } runs.
plan-needs-an-end = a sweep needs an end. Give a number.
plan-groups-alike = two groups are the same but for their seeds, which seeds already varies.

## The verdict on a group

verdict-no-run-ended = None of its runs trained to the end.
verdict-all-diverged = Every run diverged.
verdict-some-diverged = Runs that diverged count against it: { $count } of { $runs }.
verdict-one-seed = One seed cannot tell a difference from luck.
verdict-one-group = One setting: its runs differ by luck alone.
verdict-ratio = seed for seed, its loss is typically { $ratio } times the best's ({ $low } to { $high })
verdict-worse = Worse by more than luck: { $size }.
verdict-tied = Cannot be told from the best: { $size }.
verdict-best-but-tied = The lowest loss, but that may be luck: it is tied with { $count } of the others.
verdict-best = The lowest loss, by more than luck.

# Specs that are refused
spec-too-new = this spec was written by a newer mlplab. Upgrade.
too-many-layers = too many layers. Use at most { $most } in all.
block-too-deep = blocks nest at most { $most } deep. Move it out.
too-many-parameters = { $inputs } inputs by { $units } units bring the network to { $parameters } parameters, and the limit is { $most }. Make this layer or the one before it narrower.
batch-too-large = { $rows } rows at once are too many for this network. Use at most { $most }.
batch-of-one = 1 is too few for a batchnorm layer, which compares the rows of a batch. Use at least 2, or use layernorm.
cosine-needs-an-end = "cosine" needs an end. Set train.epochs, or use "constant".
step-needs-a-length = "step" needs train.step_size or train.epochs.
changes-out-of-order = { $epoch } does not come after { $before }. List them in order.
nesterov-needs-momentum = Nesterov momentum needs a momentum. Set train.momentum above 0, or switch this off.
loss-is-for-regression = "{ $loss }" is for regression, and this data has classes. Use null, the task's own loss.
smoothing-is-for-classes = only classes have labels to smooth, and this is a regression. Use 0.
feature-twice = "{ $feature }" is listed twice. Keep one.
one-class-painted = All the points are of one class, so there is nothing to tell apart. Paint some in a second colour.
too-many-samples = { $samples } is too many for this shape. Use at most { $most }.
cannot-split-by = the rows cannot be split by { $column }. { $offer }
too-few-groups-to-split = There are too few different values in { $column } to split three ways. Set data.split to "random".
no-column-left = no column is left to learn from. Identifiers and free text are left out too, unless data.kinds gives them another kind.

# Weights set by hand
weights-unknown = the network has no such tensor. { $offer }
weights-too-many = these tensors hold { $count } numbers, and at most { $most } can be set by hand. Leave the largest out.
weights-no-list = { $value } is not a list. This tensor has the shape { $shape }, so give a list of { $length } here.
weights-wrong-length = has a length of { $count }. This tensor has the shape { $shape }, so give a list of { $length } here, or leave the tensor out.
weights-no-number = { $value } is not allowed. Give a number from -{ $most } to { $most }.
plan-too-many-weights = each run keeps the weights that are set by hand, which makes { $count } numbers in all, and the limit is { $most }. Use fewer seeds or groups, or set fewer weights.
cure-no-weights = Drop the weights that were set by hand.

# Varying a spec
vary-no-depth = { $depth } is no depth. Give a whole number up to { $most }.
vary-no-linear = the network has no hidden Linear to change. Add one.
vary-no-activation = the network has no activation to change. Add one.
vary-breaks-weights = this removes the tensor "{ $name }" or changes its shape, and it is set by hand. Take it out of weights, or vary something else.
vary-no-path = the spec has no { $step } there.

# Warnings
stacked-linears = There is no activation between { $first } and { $second }, so together they do no more than one Linear.
repeated-output = { $layer } repeats the output Linear, which is added for you. Remove it.
empty-block = { $layer } has no enabled layers, so it only doubles its input.
setting-unused = train.{ $key } is for { $users }; { $optimizer } ignores it.
split-by-groups =
    { $role ->
        [input] The rows are split by { $column }, so the score is for values of it that the network has never seen. To predict for these same ones instead, split at random (data.split).
       *[unused] The rows are split by { $column }, so the score is for values of it that the network has never seen, and it is not an input. To predict for these same ones instead, split at random (data.split) and use it as a category.
    }
groups-suspected = { $column } has { $count } values with few rows each. If each is one person or thing, and you will predict for new ones, split by it (data.split), or the score will mislead.
groups-on-both-sides = The target hardly varies among rows with the same { $column }, and such rows are both trained on and scored, so the network can memorise the answers. If you will predict for new values of it, split by it (data.split).
suspected-leak = Suspected leak: { $target } follows from { $columns }. If that is not known when you come to predict, leave it out, or the score will mislead.
rare-classes = Classes with under { $least } rows are hard to learn and to score: { $labels }.
task-guessed = { $target } holds only { $count } different whole numbers, so regression is a guess. If they name classes, choose classification (data.task).
blank-targets = Rows with no { $target } are not used: { $rows }.

# The engine and the views
no-fast-path = This run trains without the fast path, because { $cause }.
graph-differs = its graph gave other numbers
output-overflows = rows[{ $row }]: the network's output overflows. Give values nearer to those it was trained on.
importance-of-pictures = show: "importance" is for columns, not pictures.
confusion-classes = show: "confusion" is for 2 to { $most } classes.
trace-needs-pictures = { $name } is not a set of pictures.
weights-negative-variance = A variance cannot be negative.

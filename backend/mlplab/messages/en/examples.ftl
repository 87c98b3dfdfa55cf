# One example in numbers
example-one-way = name one example: give row, or png, or split with index.
example-no-row = index: there is no row { $index }. Give 0 to { $last }.
example-no-label = target: { $value } is not one of the labels. { $offer }
example-no-value = target: { $value } is not a usable number.
example-overflows = The numbers in the network grow too large to hold for this example. Give values nearer to those it was trained on, or look at an earlier epoch.
epoch-not-reached = epoch: the run has not reached epoch { $epoch }. Give 0 to { $last }.
unit-no-linear = unit.layer: no enabled Linear is at { $layer }. { $offer }
unit-out-of-range = unit.{ $key }: { $value } is out of range for this layer. Give 0 to { $last }.
backprop-too-wide = One example leaves { $count } values in this network's layers, and at most { $most } can be listed. Use a smaller network.
step-overflows = A step on this example would make the numbers too large to hold, so none is shown. Lower the learning rate.
no-such-tensor = The network has no tensor { $name }. { $offer }
index-outside = A tensor of the shape { $shape } has no number at { $index }.
weights-too-many-to-list = The network has { $count } numbers, and at most { $most } can be listed at once. Name one tensor.

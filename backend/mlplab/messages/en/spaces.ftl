no-such-layer = layer: this network has no working layer "{ $layer }". { $offer }
weight-unreadable = "{ $name }" does not name one weight. Write it like { $example }.
weight-unknown = This network has no weight { $name }. { $offer }
weight-outside = This network has no weight { $name }. That tensor runs from { $first } to { $last }.
landscape-needs-two = Choose two different weights, one for x and one for y.
landscape-size = A landscape needs from 2 to { $most } parameters, and this network has { $count }.
landscape-overflows = This run's weights have overflowed, and no earlier ones were kept. Train it again at a lower rate.

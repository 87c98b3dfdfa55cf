# Findings
doctor-nothing-to-learn = On new rows, neither the network nor simple methods do clearly better than a constant guess. These inputs may say nothing of the target.
doctor-rare-class = Only { $share } of the rows are { $label }, so accuracy says little. At a threshold of { $threshold }, the network finds { $found } of the { $rows } among the validation rows. False alarms: { $alarms }. Move the threshold under the test score.
doctor-rare-class-unseen = Only { $share } of the rows are { $label }, so accuracy says little. No validation row has it, so no threshold can be chosen. Get more such rows.
doctor-rare-class-few = So few rows can only give a rough threshold.
doctor-rare-classes-missed = Accuracy hides rare classes that the network mostly misses: { $labels }. It finds { $found } of their { $rows } validation rows. Get more such rows, merge classes, or go by the probabilities.
doctor-no-activation = There is no activation, so these { $linears } Linear layers add up to one: the network can only draw straight lines.
doctor-diverged = The loss became infinite in epoch { $epoch }. At a rate of { $rate }, each step overshot more than the last.
doctor-symmetric = { $share } of the units of layer { $layer } have the same weights as another. They started alike, so they get the same gradient and act as one.
doctor-exploding = From the start, layer { $layer } had a gradient of { $gradient }, where about 1 is usual. Each layer magnifies the signal.
doctor-vanishing = The gradient is only { $faint } at layer { $layer }, against { $strong } at the output. It fades on its way back, so early layers hardly learn.
doctor-dead = { $share } of the units of layer { $layer } never fire, against { $at_first } at the start. A unit that gives nothing gets no gradient to recover.
doctor-jumps = From epoch { $epoch } on, the validation loss jumps by about { $size } an epoch. At a rate of { $rate }, the steps overshoot.
doctor-thrown = In epoch { $epoch } the loss was { $loss }, where a constant guess has { $constant }. At a rate of { $rate }, the steps overshoot.
doctor-overfitting = Since epoch { $epoch } the validation loss has risen from { $lowest } to { $now }, while the training loss fell to { $training }. The network is learning its training rows by heart.
doctor-underfitting = Even on its training rows the network leaves { $own } of a constant guess's error. Nearest neighbours or a straight line leave { $simple } on new rows, so there is more to learn.

# Cures
cure-lower-rate = Lower the learning rate to { $rate }.
cure-raise-rate = Raise the learning rate to { $rate }.
cure-clip = Clip gradients at 1.
cure-usual-start = Start from PyTorch's default random weights.
cure-he-start = Start from He weights, with a rate of { $rate } and clipping.
cure-add-activations = Put an activation after each hidden Linear.
cure-layer-norm = Put a layer norm after each hidden Linear.
cure-use-relu = Use ReLU in place of { $activation }.
cure-leaky = Use Leaky ReLU, which passes a gradient below zero.
cure-stop-early = Stop early, after { $patience } epochs without gain, and keep the best weights.
cure-ease = Ease the dropout and the penalties.
cure-no-smoothing = Stop smoothing the labels.
cure-more-epochs = Train for { $epochs } epochs.
cure-more-units = Use { $layers } hidden layers of { $units } units.

# The report
report-verdict =
    { $verdict ->
        [better] The network does better than { $rival }.
        [worse] The network does worse than { $rival }.
       *[tied] These test rows cannot tell the network from { $rival }.
    }
report-groups =
    { $groups ->
        [1] The { $rows } test rows are all of one group, which cannot show how the score varies between groups.
       *[other] The { $rows } test rows form { $groups } groups, and the intervals and verdicts rest on that many.
    }
report-rival =
    { $name ->
        [constant] always giving the same answer
        [linear] a linear model
       *[trees] boosted trees
    }

# Pasted PyTorch that is refused
torch-no-network = text: no network was found. Paste an nn.Sequential, a class with its forward, the output of print(model), a spec, or a TensorFlow Playground link.
torch-unclear-order = text: the order of these layers is not clear. Paste the whole class.
torch-needs-a-number = text: { $what } needs a number, and the text gives none for { $given }. Write the number there, or set it in a line above.

# What cannot be expressed
torch-after-the-last = { $layer } after the last Linear
torch-result-of-forward = { $result } as the result of forward
torch-linear-used-twice = one Linear that is used twice
torch-two-branches = a sum of two branches that both have layers
torch-parameter-group = a group of parameters with settings of its own
torch-several-values = regression with { $outputs } outputs

# Notes on the network
torch-invalid-python = The text is not valid Python as it stands, so its statements were read in order.
torch-several-networks = The text builds { $count } networks. The last one was read.
torch-no-model = No model holds these layers, so they were taken in the order written.
torch-printed = print(model) does not show forward, so the layers were taken in the order listed. Add any functional activations and skip connections yourself.
torch-shared-layers = Assumed after each hidden Linear: { $layers }.
torch-final-squash = The final { $squash } was left out: the loss takes raw logits and applies it itself. Predictions are probabilities all the same.
torch-widths = The widths do not fit: a { $layer } expects { $expected } inputs and gets { $width }, which PyTorch would refuse. It takes { $width } here.
torch-skip-widths = The widths do not fit: { $before } values are added to { $width }. A projection was put on the skip connection.
torch-projection-bias = The projection on a skip connection has no bias here.
torch-inputs = The widths do not fit: the first Linear takes { $written } inputs and the data has { $needed }. It takes { $needed } here.
torch-outputs = The last Linear has { $written } outputs in the text. It has { $needed } here, as this data needs.
torch-one-logit = Two classes have one logit here, which is as good as two.

# Notes on the data and the training
torch-data = The data was read as { $name }.
torch-random-data = The text names no data set that is built in, so random data of its shape is used: { $inputs } in, { $outputs } out.
torch-normalize = Normalize was read as standardising by the training images' own figures.
torch-unsuited-loss = The loss in the text does not suit this data. The usual one is used.
torch-several-losses = The text has several losses. { $name } was read as the one to train on.
torch-several-optimizers = The text has several optimizers. The last one, { $last }, was read.
torch-read = Read from the text: { $settings }.
torch-assumed = Assumed, since the text does not say: { $settings }.
torch-init = The initialisation was read as { $schemes }, with biases of 0.
torch-never-applied = { $name } is in a function that is never applied, so it was left out.
torch-biases = Biases start at 0 here, not by { $name }.
torch-kaiming-uniform = kaiming_uniform_ was read as kaiming_normal_, which has the same variance.

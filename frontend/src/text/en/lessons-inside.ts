/** The steps of the lessons that look inside a network. Tests check each number against the run. */

import { script } from "../described";

export const insideSteps = {
  weighted_sum: script(
    "The point x₁ = 2, x₂ = 1 goes in. The upper hidden unit has the weights 1 and 2, and the bias −1. What is its sum?",
    ["2", "3", "4"],
    "Press One example under the network, and let the point flow to “Forward: Layer 1”.",
    "Each input times its weight, plus the bias: 2 × 1 + 1 × 2 − 1 = 3. The lower unit has the weights −1 and 1, and the bias 0, so it gets −1.",
  ),
  through_relu: script(
    "The sums are 3 and −1. What does the ReLU make of them?",
    ["3 and 0", "3 and 1", "1 and 0"],
    "Press › under the network, to step on to “Forward: Layer 1 · ReLU”.",
    "ReLU passes what is above zero, and turns the rest into 0. So the lower unit has no say about this point.",
  ),
  output_sum: script(
    "The output unit weighs 3 and 0 by 2 and −1, and its bias is −6. What is its sum?",
    ["0", "1", "6"],
    "Step on to “Forward: Output”, and click the output unit to see its sum.",
    "3 × 2 + 0 × (−1) − 6 = 0. This sum is the logit z. Above 0 it speaks for class 1, and below for class 0, so this point lies right on the boundary.",
  ),
  to_the_loss: script(
    "A logit of 0 gives class 1 the probability p = 0.5, and the point is of class 1. The loss is −ln p. How much is that?",
    ["0", "0.5", "About 0.69"],
    "Step on to “Loss”.",
    "−ln 0.5 = 0.6931, the price of a coin toss. The nearer p comes to 1, the nearer the loss comes to 0. That is the whole forward pass.",
  ),
  output_gradient: script(
    "The point (2, 1) is of class y = 1, and got p = 0.5. The gradient of the loss by the output's sum is p − y. What is it?",
    ["0.5", "0", "−0.5"],
    "Press › under the network, to step on to “Backward: Output”.",
    "0.5 − 1 = −0.5. A gradient says how fast the loss rises with a number. This one is negative, so a larger sum would lower the loss.",
  ),
  hidden_gradients: script(
    "The −0.5 goes back over the weights 2 and −1, and then through the ReLUs, whose sums were 3 and −1. What reaches those sums?",
    ["−1 and 0.5", "−1 and 0", "−0.5 and −0.5"],
    "Step on twice, to “Backward: Layer 1”, and watch the pink numbers.",
    "Over the weights it becomes −1 and 0.5. A ReLU's slope is 1 above zero and 0 below, so the upper unit keeps its −1 and the lower gets 0.",
  ),
  chain_rule: script(
    "The upper unit's gradient is −1, and its input x₁ is 2. What is the gradient of the weight between them?",
    ["−0.5", "−1", "−2"],
    "Click the upper hidden unit, and then x₁ in its panel.",
    "It is the input times the unit's gradient: 2 × (−1) = −2. At a rate of 0.1, SGD moves the weight against that, to 1 − 0.1 × (−2) = 1.2.",
  ),
  nudge: script(
    "Put that gradient of −2 to the test. If the weight rises from 1 to 1.01, what becomes of the loss of 0.69?",
    ["About 0.67", "About 0.68", "About 0.71"],
    "Click the upper hidden unit, type 1.01 as its weight for x₁, and press Enter. Stay at “Loss”.",
    "The gradient foretold a change of −2 × 0.01 = −0.02, and the loss went from 0.6931 to 0.6733. One backward pass foretells this for every weight at once.",
  ),
  one_corner: script(
    "The points are the four corners (±2, ±2), and opposite corners match. The upper unit is ReLU(x₁ + x₂). At how many corners is it above 0?",
    ["One", "Two", "Three"],
    "Click the output unit, and raise its weight from unit 0 until the top right corner turns blue.",
    "It gives 4 at (2, 2), and 0 at the other three. A weight of 1 lifts that corner over the bias of −2. Three corners are right, and no single line does better.",
  ),
  both_corners: script(
    "The corner (−2, −2) is still wrong. Which weights would lift the lower unit above 0 there, and at no other corner?",
    ["1 and −1", "−1 and 1", "−1 and −1"],
    "Get all four corners right. Set the lower unit's two weights, and then the output's weight from unit 1.",
    "One way is ReLU(x₁ + x₂) + ReLU(−x₁ − x₂) − 2, which is 2 at the blue corners and −2 at the orange ones. Two units draw two lines, and XOR is solved.",
  ),
  silence: script(
    "Each hidden unit now lifts one blue corner. With the upper one silenced, how many corners are still right?",
    ["Two", "Three", "All four"],
    "Click the upper hidden unit, and switch on Silence this unit.",
    "Only its own corner, (2, 2), turns orange, so the accuracy falls from 100% to 75%. Silencing a unit shows what it was there for.",
  ),
  cancel_out: script(
    "Both units are back. Keep these weights, but take the ReLU away. How many corners are right then?",
    ["All four", "Three", "Two"],
    "Switch the ReLU off, on its chip.",
    "The units cancel: (x₁ + x₂) + (−x₁ − x₂) − 2 is −2 everywhere, so all is orange. Without the ReLU, no weights at all can solve XOR.",
  ),
  stretch: script(
    "Imagine a grid drawn on the plane. This Linear sends each point to (2x₁ + x₂, x₂). What does that do to the grid's lines?",
    ["It bends them", "It keeps them straight", "It rolls them into circles"],
    "Open Space, and move the slider under it to “Layer 1”.",
    "A Linear can turn, stretch, slant, mirror and shift the plane, but no more. The disc is still inside the ring, so no straight line can part them.",
  ),
  fold: script(
    "Next comes the ReLU. Where does it put the points whose two values are both below 0?",
    ["It leaves them alone", "It mirrors them", "All on one spot"],
    "Move the slider on to “Layer 1 · ReLU”.",
    "They land on (0, 0), and those with one negative value land on an axis. The plane is folded flat along two lines, but the straight line still cuts off part of the ring with the disc.",
  ),
  third_unit: script(
    "Now training sets the weights, but two folds still fall short. With a third, can one straight line part the disc from the ring?",
    ["Yes", "No, it takes a curve", "No, it takes a second layer"],
    "Type 2, 3, 1 into the widths box for a third unit, and watch Space while it trains.",
    "Three folds can close around the disc, and push the ring out to one side of it. The output only ever draws a straight line: the hidden layer makes that enough.",
  ),
  before_training: script(
    "Did the line part the classes before training, too?",
    ["Yes, any three folds do", "No, that was learnt", "Yes, but the wrong way round"],
    "Stay at “Layer 1 · ReLU”, and pull the timeline at the top all the way back.",
    "With random weights, the line gets about half of the points right. Training moves the folds and the line together. Pull the timeline forward to watch.",
  ),
  valley: script(
    "This network is a · sin x + b · x, with just the two weights a and b, and its target is sin x. Where is its loss lowest?",
    ["At a = 0, b = 0", "At a = 1, b = 0", "At a = 1, b = 1"],
    "Open Landscape, and choose Two weights. Then a runs across, and b up.",
    "There the fit is exact. The loss is a long valley, steep in b and gentle in a. SGD drops to its floor at once, and then crawls: after 100 steps, a is only 0.93.",
  ),
  zigzag: script(
    "Longer steps should hurry it along the valley. What does the path do at a rate of 0.08?",
    ["It runs straight to the bottom", "It stays where it is", "It zigzags across the valley"],
    "Set the learning rate to 0.08.",
    "Each step overshoots the floor and lands on the other wall, though only the first ten are all drawn. It does get there sooner, but at 0.1 it would fly out. The steepest direction limits the rate for all.",
  ),
  race: script(
    "SGD, SGD with momentum, and Adam each take 100 steps from the same start. Which gets lowest in this valley?",
    ["SGD", "Momentum", "Adam"],
    "Press Compare optimizers.",
    "Momentum gathers speed along the floor, rolls past the bottom and swings back. Adam moves each weight by at most about its rate, 0.01, in a step, and here comes last.",
  ),
  larger_race: script(
    "Now a network of 105 weights learns the circle. With the same rates and 100 steps, which gets lowest?",
    ["SGD", "Momentum", "Adam"],
    "Press Compare optimizers.",
    "Adam's steps do not shrink with the gradient, so it soon leaves the flat start where SGD lingers. No optimizer always wins. With 105 weights, the plane shows only each path's shadow.",
  ),
};

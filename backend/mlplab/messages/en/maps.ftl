sweep-too-large-for-a-member = This sweep has { $runs } runs, and in a class each person may start { $most } at once. Use fewer values or fewer seeds.

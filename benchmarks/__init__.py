"""Times mlplab beside what a user would pick instead. See docs/speed.md."""

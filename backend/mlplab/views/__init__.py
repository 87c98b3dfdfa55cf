"""What the page shows of a model. Looking draws no random numbers and changes no weights."""

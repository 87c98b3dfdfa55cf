"""The processes that compute, and how the server talks to them."""

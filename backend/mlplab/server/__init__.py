"""The HTTP and WebSocket interface. It never imports PyTorch."""

def waiting_run(server, spec):
    """A run that waits at its first weights, as the page makes of a spec that sets them."""
    return server.wait(server.start(spec, paused=True), "paused")["id"]

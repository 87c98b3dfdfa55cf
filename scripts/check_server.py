"""Loads the pages of a running server and trains a run there. It takes the owner's link."""

import re
import sys
import time

import httpx


def use_server(link: str) -> None:
    origin = httpx.URL(link).join("/")
    with httpx.Client(base_url=origin, trust_env=False, follow_redirects=True, timeout=60) as http:
        http.get(link).raise_for_status()  # Which trades a token for a cookie.
        _load_pages(http)
        _train(http)


def _load_pages(http: httpx.Client) -> None:
    for page in ("/", "/docs"):
        assets = re.findall(r'"(/assets/[^"]+)"', http.get(page).raise_for_status().text)
        assert any(asset.endswith(".js") for asset in assets), f"{page} has no script"
        for asset in assets:
            http.get(asset).raise_for_status()


def _train(http: httpx.Client) -> None:
    run = http.post("/api/runs", json={"data": {"name": "iris"}, "train": {"epochs": 5}}).json()
    deadline = time.monotonic() + 120
    while run["status"] in ("queued", "running") and time.monotonic() < deadline:
        time.sleep(0.2)
        run = http.get(f"/api/runs/{run['id']}").json()
    assert run["status"] == "finished", run


if __name__ == "__main__":
    use_server(sys.argv[1])
    print("The server shows its pages and trains.")

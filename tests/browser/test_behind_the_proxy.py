"""The compose file's Caddy, with its own certificate, in front of the web service's command."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.editing import Editor
from tests.building import PASSWORD, wait_until
from tests.servers import COMPOSE, free_port, succeeds


@pytest.fixture
def proxied(start_server, tmp_path):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed")
    url = f"https://localhost:{free_port()}"
    command = COMPOSE["services"]["web"]["command"][2:]
    server = start_server(*command, "--host", "127.0.0.1", "--workers", "1", ANTIKVA_URL=url)
    config = (
        COMPOSE["configs"]["caddyfile"]["content"]
        .replace("${ANTIKVA_URL:-https://localhost}", url)
        .replace("web:8000", f"127.0.0.1:{server.port}")
        .replace("admin off", f"admin off\ndefault_bind 127.0.0.1\nhttp_port {free_port()}")
    )
    (tmp_path / "Caddyfile").write_text(config, "utf-8")
    log = tmp_path / "caddy.log"
    folders = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    with (
        log.open("wb") as output,
        subprocess.Popen(
            ["caddy", "run"], cwd=tmp_path, env=os.environ | folders, stderr=output
        ) as caddy,
    ):
        try:
            wait_until(lambda: "certificate obtained" in log.read_text("utf-8"), 30)
            yield url
        finally:
            caddy.terminate()
    assert "/link/" not in server.output + log.read_text("utf-8")


@pytest.mark.server_only
def test_links_uploads_and_decisions_work_over_tls(proxied, new_context):
    page = new_context(locale="en-GB", ignore_https_errors=True).new_page()
    first = page.goto(succeeds("owner-link", ANTIKVA_URL=proxied).strip())
    assert first.header_value("Strict-Transport-Security")
    for name, value in {"username": "anna", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Continue").click()
    page.fill("[name=name]", "Antikvakorpusz")
    page.get_by_role("button", name="Create the project").click()
    page.get_by_role("link", name="Add texts").click()
    assert {cookie["secure"] for cookie in page.context.cookies()} == {True}

    file = {"name": "vilag.txt", "mimeType": "text/plain", "buffer": b"Vylag uilaga"}
    page.set_input_files("#files", file)
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("button", name="Add and normalize").click()
    page.get_by_role("link", name="vilag").click(timeout=120_000)
    Editor(page).press("Enter").saved().reload().shows("Vylag", "Világ", "confirmed")

    page.goto(f"{proxied}/accounts/")
    page.locator("main form button").click()
    expect(page.locator(f"[value^='{proxied}/link/']")).to_be_visible()

"""The proxies of deploy/, run for real on loopback."""

import asyncio
import re
import shutil
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.processes import read_until
from tests.support.tools import DEPLOY, free_port, needs

NGINX_AROUND = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off; include site.conf;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
    scgi_temp_path .;
}
"""
CADDY_AROUND = """
{
    admin off
    default_bind 127.0.0.1
    skip_install_trust
    auto_https disable_redirects
}
import site
"""


async def listening_on(port, process):
    async with asyncio.timeout(30):
        while True:
            assert process.returncode is None, await process.stderr.read()
            with suppress(OSError):
                (await asyncio.open_connection("127.0.0.1", port))[1].close()
                return
            await asyncio.sleep(0.01)


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    """For localhost, with its key. Clients trust it."""
    chain, key = tmp_path / "fullchain.pem", tmp_path / "privkey.pem"
    flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    flags += " -addext subjectAltName=DNS:localhost"
    command = [needs(shutil.which("openssl"), "OpenSSL"), *flags.split()]
    subprocess.run([*command, "-out", chain, "-keyout", key], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(chain))
    return chain, key


@pytest.fixture
def nginx(processes, certificate, tmp_path):
    """Call it with a server's port. It gives the public address."""
    program = needs(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")

    async def start(upstream, idle_limit="60s"):
        port, site = free_port(), (DEPLOY / "nginx.conf").read_text()
        for old, new in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/games.example.org": str(tmp_path),
            ":8765": f":{upstream}",
            "proxy_read_timeout 60s": f"proxy_read_timeout {idle_limit}",
        }.items():
            assert old in site
            site = site.replace(old, new)
        (folder := tmp_path / str(port)).mkdir()
        (folder / "site.conf").write_text(site)
        (folder / "nginx.conf").write_text(NGINX_AROUND)
        flags = "-p", folder, "-c", "nginx.conf", "-e", "stderr"
        await listening_on(port, await processes.start(*flags, command=[program]))
        return f"https://localhost:{port}/play"

    return start


async def serving_tls_on(port):
    """Caddy logs that it has its certificate a moment before it serves it."""
    while True:
        with suppress(ssl.SSLError):
            _, writer = await asyncio.open_connection("localhost", port, ssl=True)
            return writer.transport.abort()
        await asyncio.sleep(0.01)


@pytest.fixture
def caddy(processes, tmp_path, monkeypatch):
    """Call it with the servers' ports. For localhost, Caddy is its own authority."""
    program = needs(shutil.which("caddy"), "Caddy")

    async def start(*upstreams, sub_path=False):
        port, site = free_port(), (DEPLOY / "Caddyfile").read_text()
        if sub_path:
            manual = (DEPLOY.parent / "docs/deploy.md").read_text()
            site = re.search(r"```caddy\n(.*?)```", manual, re.DOTALL)[1]
            site = site.replace("example.org", "{$DOMAIN}").replace(
                "127.0.0.1:8765", "{$UPSTREAMS}"
            )
        (tmp_path / "site").write_text(site)
        (tmp_path / "Caddyfile").write_text(CADDY_AROUND)
        monkeypatch.setenv("DOMAIN", f"localhost:{port}")
        monkeypatch.setenv("UPSTREAMS", " ".join(f"127.0.0.1:{each}" for each in upstreams))
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
        process = await processes.start(
            "run", "--config", tmp_path / "Caddyfile", command=[program]
        )
        await read_until(process, "certificate obtained", "stderr")
        await listening_on(port, process)
        (root,) = Path.home().rglob("root.crt")
        monkeypatch.setenv("SSL_CERT_FILE", str(root))
        await serving_tls_on(port)
        return f"https://localhost:{port}" + "/play" * sub_path

    return start

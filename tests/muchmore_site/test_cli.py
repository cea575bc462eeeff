"""The `muchmore` command's own part, before it hands over to Django."""

import io
import sys

from muchmore_site import cli


def test_output_is_utf_8_whatever_the_locale(monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", output)
    monkeypatch.setattr(sys, "argv", ["muchmore", "help"])
    monkeypatch.setattr(cli, "set_up", lambda with_home: None)
    monkeypatch.setattr(cli, "overview", lambda: "Ödem")
    cli.main()
    output.flush()
    assert output.buffer.getvalue() == "Ödem\n".encode()

from django.conf import settings

from muchmore_site.home import RUNNING, other_processes, register_process


def test_a_process_may_open_its_home_twice(home, monkeypatch):
    monkeypatch.setattr("muchmore_site.home._held", [])
    register_process("python")
    register_process("python")
    with other_processes() as others:
        assert others == []
    assert len(list((settings.HOME / RUNNING).glob("python-*.lock"))) == 1

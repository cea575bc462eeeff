"""What needs no process of its own. tests/full/test_python_home.py has the rest."""

import shutil

import pytest
from django.contrib.auth.models import Group, User

import muchmore
from corpus.models import Corpus
from jobs.core.errors import UserError
from muchmore import _calls


def test_a_path_that_is_no_home_is_refused_and_left_as_it_is(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("MUCHMORE_HOME", str(tmp_path / "unset"))
    for path in (None, tmp_path, tmp_path / "file", str(tmp_path / "missing")):
        with pytest.raises(muchmore.HomeError, match=f"no MuchMore home at {tmp_path}"):
            muchmore.open(path)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_a_search_waits_for_an_index_that_is_missing(portal):
    shutil.rmtree(portal / "index")
    assert _calls.search("Herzinsuffizienz", [], 1, "", None, False)[0]["full_match"]


def test_a_private_corpus_is_searched_with_the_rights_that_are_asked_for(portal):
    def found(names=(), user=None, public_only=False):
        return bool(_calls.search("Fieber", list(names), 1, "de", user, public_only))

    Corpus.objects.update(public=False)
    ward = Corpus.objects.get().groups.create(name="ward")
    User.objects.create(username="member").groups.add(ward)
    User.objects.create(username="other").groups.add(Group.objects.create(name="lab"))
    User.objects.create(username="left", is_active=False).groups.add(ward)
    assert found() and found(["starter"], "member")
    assert not (found(user="other") or found(public_only=True) or found([], "member", True))
    with pytest.raises(UserError, match=r"no searchable corpus named “starter”\. Available: none"):
        found(["starter"], "other")
    for name in ("left", "nobody", ""):
        with pytest.raises(muchmore.InputError, match="no active account"):
            found(user=name)

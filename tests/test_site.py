import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError

from corpus.models import Corpus, Document
from jobs.models import Artefact
from terminology import lexicon
from tests.browsing import visit
from tests.processes import muchmore, serving
from wsd.models import Annotation


@pytest.mark.full
def test_a_new_home_serves_the_starter_and_names_a_generated_password(tmp_path):
    with serving(tmp_path / "home") as server:
        found = server.json("/api/v1/search/?q=Herzinsuffizienz")
        assert found["count"] >= 4
        assert b"--accent" in server.get("/static/site.css")
        assert len(server.password) >= 16
    with serving(tmp_path / "home", MUCHMORE_HTTPS="1") as behind_a_proxy:
        assert behind_a_proxy.password is None
        assert (
            behind_a_proxy.json("/api/v1/search/?q=Herzinsuffizienz")["results"] == found["results"]
        )


def test_loading_again_changes_nothing(portal, cli):
    def state():
        return [list(model.objects.values()) for model in (Corpus, Document, Annotation, Artefact)]

    before = state()
    cli("load", settings.PACKAGE / "starter")
    assert state() == before


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("terminology = [", "bundle.toml: Invalid"),
        ("terminology = ['gone.xml']", "terminology: there is no file gone.xml"),
        ("[corpora]\na = { files = ['bundle.toml'], public = 'yes' }", "a.public: must be true"),
        ("[corpora]\na = { file = ['bundle.toml'] }", "corpora.a.file: unknown setting"),
    ],
)
def test_a_fault_in_a_bundle_is_named(cli, tmp_path, content, message):
    (tmp_path / "bundle.toml").write_text(content)
    with pytest.raises(CommandError, match=message):
        cli("load", tmp_path)


def test_the_portal_answers_after_the_whole_starter_is_removed(portal, sign_in, client, work):
    assert "/login/" in client.post("/starter/remove/").url
    visit(sign_in("admin"), "/starter/remove/").submit("Remove the sample", terminology=True)
    work()
    assert not Document.objects.exists()
    assert len(lexicon.current().thesaurus) == 0
    assert client.get("/api/v1/search/?q=Herzinsuffizienz").json()["count"] == 0
    assert client.get("/healthz").status_code == 200


def test_bad_input_gives_a_message_and_no_traceback(home):
    done = muchmore(home, "import_corpus", "notes", "missing.jsonl", check=False)
    assert done.returncode != 0
    assert "missing.jsonl" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_schema_is_valid_and_models_match_their_migrations(cli):
    assert "/api/v1/search/" in cli("spectacular", "--validate", "--fail-on-warn")
    assert "No changes" in cli("makemigrations", "--check", "--dry-run")


def test_repeated_wrong_passwords_lock_only_that_name(home, client):
    for name in ("one", "two"):
        User.objects.create_user(name, password="right")
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post("/login/", {"username": "one", "password": "wrong"})
    assert client.post("/login/", {"username": "one", "password": "right"}).status_code == 429
    assert client.post("/login/", {"username": "two", "password": "right"}).status_code == 302


def test_the_interface_follows_the_browser_and_the_switch(portal, client):
    assert "vollständige Treffer" in client.get("/?q=Asthma", HTTP_ACCEPT_LANGUAGE="de").text
    client.post("/language/setlang/", {"language": "en"})
    assert "full matches" in client.get("/?q=Asthma", HTTP_ACCEPT_LANGUAGE="de").text

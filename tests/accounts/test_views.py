"""The account forms, sent as they are rendered."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from accounts.models import AccessGroup, ApiToken, AuditEntry
from accounts.services import tokens, users
from tests.browsing import visit

PASSWORD = "a long enough phrase"
ROWS = "//ul[contains(@class, 'rows')]/li"


@pytest.fixture
def admin(sign_in):
    return sign_in("admin")


def form_of(admin, name):
    return visit(admin, "/users/").follow(name)


def signed_in(name, password=PASSWORD):
    client = Client()
    visit(client, "/login/?next=/tokens/").submit("Sign in", username=name, password=password)
    return client


def has_session(client):
    return client.get("/tokens/").status_code == 200


def opens(secret):
    return Client().get("/api/v1/jobs/", headers={"Authorization": f"Bearer {secret}"}).status_code


def actions():
    return list(AuditEntry.objects.order_by("pk").values_list("action", flat=True))


def test_a_user_is_added_signs_in_and_changes_her_password(admin):
    listed = form_of(admin, "Add a user").submit(
        "Save", username="ward1", password=PASSWORD, roles=["curator"]
    )
    assert "ward1 Curator Never signed in" in listed.texts(ROWS)
    assert "admin" not in " ".join(listed.submit("Find", q="ward").texts(ROWS))
    own = visit(signed_in("ward1"), "/tokens/").follow("Change password")
    new = "quite another phrase"
    own.submit("Change password", old_password=PASSWORD, new_password1=new, new_password2=new)
    assert not has_session(signed_in("ward1"))
    session = signed_in("ward1", new)
    visit(session, "/tokens/").submit("Sign out")
    assert not has_session(session)
    assert actions() == ["created user", "changed password"]


def test_a_users_older_form_is_refused_with_what_changed(admin, sign_in):
    user = sign_in("clinician", "anna").user
    users.save_group(admin.user, AccessGroup(), "Ward 3", [user])
    older = form_of(admin, "anna")
    # A refusal for another reason must not make the form look fresh.
    still_older = older.submit("Save", password="short")
    form_of(admin, "anna").submit("Save", active=False, groups=[])
    for page in (older, still_older):
        refused = page.submit("Save", roles=["curator"])
        assert refused.status == 409
        assert "Groups was “Ward 3” and is now “–”; May sign in was “yes” and" in refused.text
    assert "anna Deactivated Clinician" in visit(admin, "/users/").text
    assert "anna Deactivated Curator Signed" in refused.submit("Save", roles=["curator"]).text


def test_a_groups_older_form_neither_saves_nor_deletes(admin, sign_in):
    anna, bert = (sign_in("clinician", name).user for name in ("anna", "bert"))
    form_of(admin, "Add a group").submit("Save", name="Ward 3", members=[anna.pk, bert.pk])
    older = form_of(admin, "Ward 3")
    form_of(admin, "anna").submit("Save", groups=[])
    for refused in (older.submit("Save", name="Ward 4"), older.submit("Delete")):
        assert "Members was “anna, bert” and is now “bert”" in refused.text
    assert "Ward 3 1 member" in refused.submit("Save").texts(ROWS)
    assert "There is no group yet" in form_of(admin, "Ward 3").submit("Delete").text
    assert actions() == ["created group", "changed user", "deleted group"]


@pytest.mark.parametrize("by_page", [True, False])
def test_reactivation_revives_no_session_or_token(admin, by_page):
    user = User.objects.create_user("anna", password=PASSWORD)
    session, (_token, secret) = signed_in("anna"), tokens.issue(user, "nightly")
    assert (has_session(session), opens(secret)) == (True, 200)
    if by_page:
        form_of(admin, "anna").submit("Save", active=False)
    else:
        # As the first release left it: with sessions and tokens in place.
        User.objects.filter(pk=user.pk).update(is_active=False)
    form_of(admin, "anna").submit("Save", active=True)
    assert (has_session(session), opens(secret)) == (False, 403)
    assert has_session(signed_in("anna"))
    assert has_session(admin)


def test_a_password_reset_revokes_tokens_unless_the_admin_declines(admin):
    _token, secret = tokens.issue(User.objects.create_user("anna"), "nightly")
    form_of(admin, "anna").submit("Save", roles=["curator"])
    form_of(admin, "anna").submit("Save", password=PASSWORD, revoke_tokens=False)
    assert opens(secret) == 200
    form_of(admin, "anna").submit("Save", password=PASSWORD)
    assert opens(secret) == 403
    assert "also revoke" not in form_of(admin, "anna").text


def test_a_reload_makes_no_second_token_and_a_double_click_revokes_once(sign_in):
    page = visit(sign_in("clinician"), "/tokens/")
    [secret] = page.submit("Create a token", name="nightly").texts("//code[@class='secret']")
    again = page.submit("Create a token", name="nightly")
    assert "already sent" in again.text
    assert secret not in again.text
    assert (ApiToken.objects.count(), opens(secret)) == (1, 200)
    assert "The token is revoked" in again.submit("Revoke").text
    assert "There is no token yet" in again.submit("Revoke").text
    assert actions() == ["created API token", "revoked API token"]


def test_the_trail_has_no_entry_for_what_changed_nothing(admin, settings):
    settings.AXES_FAILURE_LIMIT = 1
    User.objects.create_user("anna", password=PASSWORD)
    signed_in("anna", "wrong")
    for page in [form_of(admin, "anna") for _ in range(2)]:
        page.submit("Lift the lock-out")
    assert has_session(signed_in("anna"))
    for page in [visit(admin, "/users/") for _ in range(2)]:
        closed = page.submit("Require sign-in for everything")
    assert Client().get("/api/v1/corpora/").status_code == 403
    closed.submit("Allow searching without sign-in")
    assert Client().get("/api/v1/corpora/").status_code == 200
    assert actions() == ["lifted lock-out", "required sign-in", "allowed anonymous use"]


def test_the_trail_is_read_and_searched_in_german(admin):
    AuditEntry.objects.create(action="required sign-in", subject="the site")
    AuditEntry.objects.create(action="reject mined term", subject="Herz")
    users.create_user(admin.user, "anna", PASSWORD, ["curator"], active=False)
    admin.cookies["django_language"] = "de"
    trail = visit(admin, "/audit/")
    assert "Konto angelegt anna: Klinik, Kuratierung; deaktiviert" in trail.text
    assert "Anmeldung vorgeschrieben das Portal" in trail.text
    [found] = visit(admin, "/audit/?q=abgelehnt").texts(ROWS)
    assert found.startswith("Gefundene Benennung abgelehnt Herz")
    assert admin.get("/api/v1/audit/?q=separator").json()["count"] == 0
    assert admin.get("/api/v1/audit/?q=anna+deactivated").json()["count"] == 1

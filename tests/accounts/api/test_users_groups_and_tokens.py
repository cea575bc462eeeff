import base64

import pytest
from django.conf import settings
from django.contrib.auth.models import Group, User
from django.test import Client

from accounts.models import AccessGroup, ApiToken
from accounts.roles import Role, has_role
from corpus.models import Corpus

PASSWORD = "a long enough phrase"
JSON = "application/json"


def basic(name, password):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{password}".encode()).decode()}


def log_in(name, password=PASSWORD, **extra):
    return Client().post("/login/", {"username": name, "password": password}, **extra)


@pytest.fixture
def admin(sign_in):
    return sign_in("admin")


def test_an_admin_creates_changes_and_deactivates_a_user(admin):
    admin.post("/users/new/", {"username": "ward1", "password": PASSWORD, "roles": ["curator"]})
    user = User.objects.get(username="ward1")
    assert [role for role in Role if has_role(user, role)] == ["clinician", "curator"]
    session = Client()
    session.post("/login/", {"username": "ward1", "password": PASSWORD})
    assert session.get("/tokens/").status_code == 200

    change = {"roles": ["researcher"], "password": "quite another phrase", "active": "on"}
    admin.post(f"/users/{user.pk}/", change)
    assert [role for role in Role if has_role(user, role)] == ["clinician", "researcher"]
    assert session.get("/tokens/").status_code == 302
    assert log_in("ward1", change["password"]).status_code == 302

    admin.post(f"/users/{user.pk}/", {})
    assert log_in("ward1", change["password"]).status_code == 200
    trail = admin.get("/api/v1/audit/?q=ward1").json()["results"]
    assert [entry["action"] for entry in trail] == [
        *("changed user", "changed user", "set password", "created user")
    ]
    assert "ward1: clinician; deactivated" in admin.get("/audit/?q=WARD1+changed").text
    assert "phrase" not in str(trail)


@pytest.mark.parametrize(
    ("username", "password", "message"),
    [("ADMIN", PASSWORD, "already"), ("a b", PASSWORD, "valid username"), ("x", "abc", "short")],
)
def test_a_bad_new_user_is_refused_with_the_cause(admin, username, password, message):
    for address in ("/users/new/", "/api/v1/users/"):
        response = admin.post(address, {"username": username, "password": password})
        assert (response.status_code, message in response.text) == (400, True)
    assert User.objects.count() == 1


def test_the_last_admin_cannot_be_lost(admin):
    address = f"/api/v1/users/{admin.user.pk}/"
    User.objects.create_superuser("retired", is_active=False)
    for change in ({"active": False}, {"roles": ["curator"]}):
        assert "last admin" in admin.patch(address, change, JSON).json()["detail"]
    assert "last admin" in admin.post(f"/users/{admin.user.pk}/", {"active": "on"}).text
    assert admin.delete(address).status_code == 405

    successor = {"username": "next", "password": PASSWORD, "roles": ["admin"]}
    assert admin.post("/api/v1/users/", successor).json()["active"]
    assert admin.patch(address, {"roles": []}, JSON).json()["roles"] == ["clinician"]


def test_admins_stay_signed_in_when_they_set_their_own_password(admin):
    change = {"roles": ["admin"], "active": "on", "password": PASSWORD}
    admin.post(f"/users/{admin.user.pk}/", change)
    assert admin.get("/users/").status_code == 200


def test_a_grant_opens_a_corpus_to_the_members_until_the_group_goes(admin, sign_in):
    Corpus.objects.create(name="notes")
    member, other = sign_in("clinician", "member"), sign_in("curator")

    def sees(client):
        return client.get("/api/v1/corpora/notes/").status_code == 200

    admin.post("/groups/new/", {"name": "Ward  3", "members": [member.user.pk]})
    [group] = admin.get("/api/v1/groups/").json()["results"]
    assert (group["name"], group["members"]) == ("Ward 3", [member.user.pk])
    assert not sees(member)
    admin.post("/corpora/notes/grants/", {"groups": [group["id"]]})
    assert admin.get("/api/v1/corpora/notes/grants/").json() == {"groups": [group["id"]]}
    assert "checked" in admin.get(f"/users/{member.user.pk}/").text.partition("id_groups_0")[2]
    changed = admin.patch(f"/api/v1/users/{member.user.pk}/", {"roles": ["curator"]}, JSON)
    assert changed.json()["groups"] == [group["id"]]
    assert (sees(member), sees(other)) == (True, False)
    admin.post(f"/groups/{group['id']}/delete/")
    assert not sees(member)


def test_a_role_is_never_taken_for_a_group(admin, sign_in):
    Corpus.objects.create(name="notes")
    sign_in("curator")
    role = Group.objects.get(name="curator").pk
    assert admin.post("/api/v1/groups/", {"name": "Curator"}).status_code == 400
    assert admin.delete(f"/api/v1/groups/{role}/").status_code == 404
    assert admin.put("/api/v1/corpora/notes/grants/", {"groups": [role]}, JSON).status_code == 400
    assert not AccessGroup.objects.exists()


@pytest.mark.parametrize("scheme", ["Bearer", "Token"])
def test_a_token_is_shown_once_and_works_until_revoked(sign_in, scheme):
    owner = sign_in("clinician")
    page = owner.post("/tokens/", {"name": "nightly"}).text
    secret = page.partition('class="secret">')[2].partition("<")[0]
    assert secret not in owner.get("/tokens/").text + str(list(ApiToken.objects.values()))
    script = Client(enforce_csrf_checks=True, headers={"Authorization": f"{scheme} {secret}"})
    [token] = script.get("/api/v1/tokens/").json()["results"]
    assert token["last_used_on"]
    assert script.get("/api/v1/users/").status_code == 403
    assert script.post("/api/v1/tokens/", {"name": "spare"}).status_code == 403
    assert sign_in("curator").post(f"/tokens/{token['id']}/revoke/").status_code == 404
    assert script.delete(f"/api/v1/tokens/{token['id']}/").status_code == 204
    assert "revoked" in script.get("/api/v1/corpora/").json()["detail"]


def test_the_tokens_of_a_deactivated_user_stop_working(sign_in, client):
    secret = sign_in("curator").post("/api/v1/tokens/", {"name": "x"}).json()["token"]
    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/jobs/", headers=headers).status_code == 200
    User.objects.update(is_active=False)
    assert client.get("/api/v1/jobs/", headers=headers).status_code == 403


def test_wrong_api_passwords_lock_both_doors_until_an_admin_lifts_it(admin):
    user = User.objects.create_user("one", password=PASSWORD)
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        Client().get("/api/v1/jobs/", headers={**basic("one", "no"), "User-Agent": str(attempt)})
    refused = Client().get("/api/v1/jobs/", headers=basic("one", PASSWORD))
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert refused.json()["detail"]
    assert log_in("one").status_code == 429
    assert "Locked out" in admin.get("/users/").text
    assert admin.post(f"/api/v1/users/{user.pk}/unlock/").json()["locked"] is False
    assert Client().get("/api/v1/jobs/", headers=basic("one", PASSWORD)).status_code == 200

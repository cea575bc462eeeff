"""The guards against forms that are sent twice, or were drawn from older state."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils import translation

from accounts.guards import repeated_posts
from accounts.guards.stale_forms import drawn_from, stale_form_error
from accounts.models import Submission
from linguistics.messages import message
from muchmore_site import urls

calls = []


def act(request):
    calls.append([file.read() for file in request.FILES.getlist("file")])
    if "to" in request.POST:
        return redirect(request.POST["to"])
    headers = {"Content-Disposition": "attachment"} if "download" in request.POST else {}
    return HttpResponse(status=int(request.POST.get("status", 200)), headers=headers)


urlpatterns = [
    path("act/", act),
    path("look/", repeated_posts.repeatable(lambda request: act(request))),
    *urls.urlpatterns,
]


@pytest.fixture
def send(sign_in, settings):
    settings.ROOT_URLCONF = __name__
    client = sign_in("clinician")
    calls.clear()

    def post(address="/act/", page="one", referer="http://testserver/form/", **fields):
        data = {"csrfmiddlewaretoken": page, **fields}
        return client.post(address, data, headers={"Referer": referer})

    return post


def test_a_repeat_goes_where_the_first_led_and_a_fresh_page_acts_again(send):
    assert [send(to="/done/").url for _ in range(2)] == ["/done/", "/done/"]
    assert len(calls) == 1
    send(to="/done/", page="two")
    assert len(calls) == 2
    send(to="/done/?q=Quuxmeier")
    assert send(to="/done/?q=Quuxmeier").url == "http://testserver/form/"
    assert send(to="/done/?q=Quuxmeier", referer="http://elsewhere.invalid/").url == "/"
    assert "Quuxmeier" not in str(list(Submission.objects.values()))


def test_refusals_downloads_views_that_only_show_and_the_language_may_be_repeated(send):
    for _ in range(2):
        send(status=400)
        send(download="")
        send("/look/")
        switched = send("/language/setlang/", language="de")
        assert switched.cookies["django_language"].value == "de"
    assert len(calls) == 6


def test_a_file_of_the_same_name_and_size_but_other_content_is_no_repeat(send):
    for content in (b"one", b"one", b"two"):
        send(file=SimpleUploadedFile("a.txt", content))
    assert calls == [[b"one"], [b"two"]]


def test_a_repeat_of_an_unanswered_request_does_not_claim_that_it_was_done(send, monkeypatch):
    monkeypatch.setattr(repeated_posts, "WAIT_SECONDS", 0)
    send()
    Submission.objects.update(answered=False)
    [notice] = send().wsgi_request._messages
    assert ("has not finished" in str(notice), len(calls)) == (True, 1)


def test_a_stale_form_names_each_change_and_no_other():
    posted = {"drawn_from": drawn_from({"Name": "a", "Tags": ("x",), "{odd}": True})}
    assert stale_form_error(posted, {"Name": "a", "Tags": ["x"], "{odd}": True}) is None
    assert stale_form_error(posted, {"Name": "a", "Tags": ["x", "y"]}).endswith(
        ": Tags was “x” and is now “x, y”; {odd} was “yes” and is now “–”."
    )
    assert "expired" in stale_form_error({"drawn_from": "altered"}, {"Name": "a"})


def test_a_switch_of_language_makes_no_form_stale():
    with translation.override("en"):
        posted = {"drawn_from": drawn_from({"Roles": [message("curator")]})}
    with translation.override("de"):
        assert stale_form_error(posted, {"Roles": [message("curator")]}) is None
        assert "Rollen: vorher „Kuratierung“, jetzt „–“" in stale_form_error(posted, {"Roles": []})

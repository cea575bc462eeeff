"""Using pages as a browser without scripts does: following links and sending forms as rendered."""

from urllib.parse import urldefrag, urlencode, urljoin, urlsplit

import lxml.html
from django.core.files.uploadedfile import SimpleUploadedFile

BUTTONS = "//button[not(@type='button')]|//input[@type='submit']"


def words_of(element):
    return " ".join(element.text_content().split())


def visit(client, address, **extra):
    """The page at this address, after any redirects."""
    return Page(client, client.get(urldefrag(address).url, follow=True, **extra))


class Page:
    def __init__(self, client, response):
        self.client, self.response, self.status = client, response, response.status_code
        self.address = response.wsgi_request.get_full_path()
        self.content = response.getvalue()
        self.is_html = "text/html" in response.get("Content-Type", "")
        self.tree = lxml.html.document_fromstring(
            (self.content.decode().strip() if self.is_html else "") or "<html></html>"
        )

    @property
    def text(self):
        """What a reader sees of the page's main part, with white space folded."""
        return words_of((self.tree.xpath("//main") or [self.tree])[0])

    def texts(self, xpath):
        return [words_of(element) for element in self.tree.xpath(xpath)]

    def reload(self):
        return visit(self.client, self.address)

    def follow(self, name, near=""):
        """Clicks the link with this text; with `near`, the one closest to that text."""
        link = self._named("//a[@href]", name, near)
        return visit(self.client, urljoin(self.address, link.get("href")))

    def submit(self, name, /, near="", **fields):
        """Fills in the form of the button with this text, and presses the button.

        A field takes a text, a list of them, True or False for a box, or paths for files. Calling
        this twice on one page is a double click.
        """
        button = self._named(BUTTONS, name, near)
        assert button.get("disabled") is None, f"“{name}” is disabled"
        form = self._form_of(button)
        assert form is not None, f"“{name}” is in no form"
        method, action, data = self._request(button, fields)
        if method == "get":
            return visit(self.client, _query(action, data))
        sent = {"follow": True, "headers": {"Referer": f"http://testserver{self.address}"}}
        if form.get("enctype") != "multipart/form-data":
            data = urlencode(data, doseq=True)
            sent["content_type"] = "application/x-www-form-urlencoded"
        return Page(self.client, self.client.post(urldefrag(action).url, data, **sent))

    def queries(self):
        """The addresses that the buttons of GET forms open, with the forms left as drawn."""
        for button in self.tree.xpath(BUTTONS):
            form = self._form_of(button)
            if form is not None and not form.xpath(".//*[@required][not(@value) or @value='']"):
                method, action, data = self._request(button, {})
                if method == "get":
                    yield _query(action, data)

    def _request(self, button, fields):
        form = self._form_of(button)
        controls = [
            control
            for control in self.tree.xpath("//input[@name]|//select[@name]|//textarea[@name]")
            if self._form_of(control) is form
            if control.get("disabled") is None and control.get("type") != "submit"
        ]
        data = _filled(controls, fields)
        if button.get("name"):
            data.setdefault(button.get("name"), []).append(button.get("value", ""))
        action = urljoin(self.address, button.get("formaction") or form.get("action") or "")
        return (button.get("formmethod") or form.get("method") or "get").lower(), action, data

    def _form_of(self, control):
        if control.get("form"):
            return self.tree.get_element_by_id(control.get("form"))
        return next(control.iterancestors("form"), None)

    def _named(self, xpath, name, near):
        names = {
            each: each.get("aria-label") or words_of(each) or each.get("value", "")
            for each in self.tree.xpath(xpath)
        }
        found = [each for each in names if name in (names[each], words_of(each))]
        found = found or [each for each in names if name in f"{names[each]} {words_of(each)}"]
        assert found, f"{self.address} has no “{name}”, only {sorted(set(names.values()))}"
        assert near in words_of(self.tree), f"{self.address} does not say “{near}”"

        def distance(element):
            around = (element, *element.iterancestors())
            return next(steps for steps, each in enumerate(around) if near in words_of(each))

        return min(found, key=distance)


def _query(action, data):
    return f"{urlsplit(action).path}?{urlencode(data, doseq=True)}"


def _filled(controls, fields):
    data = {}
    for control in controls:
        data.setdefault(control.get("name"), []).extend(_as_drawn(control))
    for name, value in fields.items():
        own = [c for c in controls if c.get("name") == name and c.get("type") != "hidden"]
        assert own, f"the form has no field “{name}”, only {sorted(data)}"
        values = value if isinstance(value, list) else [value]
        if own[0].get("type") == "file":
            data[name] = [SimpleUploadedFile(path.name, path.read_bytes()) for path in values]
        elif isinstance(value, bool):
            data[name] = [own[0].get("value", "on")] * value
        else:
            data[name] = [str(each) for each in values]
            offered = {choice for control in own for choice in _choices(control)}
            assert not offered or {*data[name]} <= offered, f"“{name}” offers only {offered}"
    return data


def _as_drawn(control):
    if control.tag == "textarea":
        return [(control.text or "").removeprefix("\n")]
    if control.tag == "select":
        first = [] if control.multiple else control.xpath(".//option")[:1]
        return [_option_value(each) for each in control.xpath(".//option[@selected]") or first]
    if control.checkable:
        return [control.get("value", "on")] * control.checked
    return [] if control.type == "file" else [control.get("value", "")]


def _choices(control):
    if control.tag == "select":
        return [_option_value(option) for option in control.xpath(".//option")]
    return [control.get("value", "on")] if control.get("type") in ("checkbox", "radio") else []


def _option_value(option):
    return option.get("value", words_of(option))

"""A page's forms, filled in and sent as a browser would, without one."""

import html
import re
from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.inside = [], None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({"action": given.get("action"), "fields": [], "buttons": []})
        elif not self.forms:
            return
        fields = self.forms[-1]["fields"]
        if tag == "input" and "name" in given:
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                fields.append([given["name"], given.get("value") or ""])
        elif tag in ("select", "textarea"):
            fields.append([given["name"], None if tag == "select" else ""])
            self.inside = tag
        elif tag == "option" and self.inside == "select" and (fields[-1][1] is None or "selected" in given):
            fields[-1][1] = given["value"]
        elif tag == "button":
            self.forms[-1]["action"] = given.get("formaction", self.forms[-1]["action"])
            self.forms[-1]["buttons"].append(["", given.get("name"), given.get("value") or ""])
            self.inside = tag

    def handle_data(self, data):
        if self.inside == "textarea":
            self.forms[-1]["fields"][-1][1] += data.removeprefix("\n")
        elif self.inside == "button":
            self.forms[-1]["buttons"][-1][0] += data

    def handle_endtag(self, tag):
        if tag == self.inside:
            self.inside = None


class Panel:
    """What the panel shows, for someone signed in with this client."""

    def __init__(self, client, response):
        self.client, self.response = client, response
        self.words = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())

    @classmethod
    def at(cls, client, address):
        return cls(client, client.get(address, headers={"Ledger-Panel": "1"}))

    def follow(self, label):
        link = re.search(rf'<a [^>]*href="([^"]*)"[^>]*>{re.escape(label)}</a>', self.response.text)
        assert link, f"No {label} in: {self.words}"
        return Panel.at(self.client, html.unescape(link[1]))

    def press(self, label, changes=None):
        """A change to None takes the field out, as unticking it does."""
        (parser := _Forms()).feed(self.response.text)
        found = [(form, button) for form in parser.forms for button in form["buttons"] if button[0] == label]
        assert found, f"No {label} in: {self.words}"
        (form, (_, name, value)), sent = found[0], {}
        for field, text in form["fields"] + [[name, value]] * bool(name):
            sent.setdefault(field, []).append(text or "")
        sent = {field: text for field, text in (sent | (changes or {})).items() if text is not None}
        return Panel(self.client, self.client.post(form["action"], data=sent, headers={"Ledger-Panel": "1"}))

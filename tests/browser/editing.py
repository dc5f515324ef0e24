"""Driving the editor's page."""

from playwright.sync_api import expect

TEXT = """[1r]
{Es>És .97} {fwl>föl .6|fül .3|fél .05} \
{meg vagyon>megvagyon .8|meg vagyon .1}, {iſten>isten .95} ki
menne {veſdel>vesdel .5|vesd el .4} az az {fwl>föl .6|fül .3}
ergo sum {fwl>föl .98 .6|fül .02 .4} {vylag>vilag .7}
"""


class Editor:
    def __init__(self, page):
        self.page = page
        expect(page.locator(".unit.current")).not_to_have_count(0)

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        return self

    def type(self, text):
        self.page.keyboard.type(text)
        return self

    def unit(self, printed, nth=0):
        token = self.page.locator("[data-id]").and_(self.page.get_by_text(printed, exact=True))
        return self.page.locator("#lines .unit").filter(has=token).nth(nth)

    def click(self, printed, nth=0):
        self.unit(printed, nth).click()
        return self

    def shows(self, printed, form, state=None, nth=0):
        expect(self.unit(printed, nth).locator(".form")).to_have_text(form)
        if state:
            expect(self.unit(printed, nth)).to_have_attribute("data-state", state)
        return self

    def is_at(self, printed):
        expect(self.page.locator("#original")).to_have_text(printed)
        return self

    def says(self, status):
        expect(self.page.locator("#status")).to_contain_text(status)
        return self

    def saved(self):
        return self.says("Everything is saved")

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text)
        return self

    def reload(self):
        self.page.reload()
        return Editor(self.page)


def decided(text):
    rows = text.readings.filter(state__gt=0).order_by("start")
    return list(rows.values_list("original", "form"))

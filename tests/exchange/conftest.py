import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from antikva.exchange.models import Upload
from antikva.texts.models import Text
from tests.building import run_jobs


class Admin:
    """The admin's pages, with the jobs run after each step."""

    def __init__(self, client, project):
        self.client, self.project = client, project
        self.previews = f"/projects/{project.pk}/upload/preview/"

    def post(self, path, files=None, **fields):
        sent = [SimpleUploadedFile(name, data) for name, data in (files or {}).items()]
        response = self.client.post(path, {"files": sent, **fields})
        run_jobs()
        return (
            self.client.get(response.url, follow=True) if response.status_code == 302 else response
        )

    def send(self, files=None, **fields):
        return self.post(f"/projects/{self.project.pk}/upload/", files, **fields)

    def add(self, files=None, **fields):
        """The newest text."""
        if files or fields:
            self.send(files, **fields)
        shown = list(Upload.objects.filter(text=None).values_list("pk", flat=True))
        self.post(self.previews, shown=shown, chosen=shown, add="")
        return Text.objects.latest("pk")

    def compare(self, text, content, name="a.txt"):
        data = content.encode() if isinstance(content, str) else content
        page = self.post(f"/texts/{text.pk}/correction/", {name: data})
        return page.context["upload"].preview["correction"]

    def replace(self, text):
        shown = text.uploads.get(step="preview").pk
        page = self.post(f"/texts/{text.pk}/correction/", shown=shown, apply="")
        text.refresh_from_db()
        return page

    def download(self, format, *texts):
        path = f"/projects/{self.project.pk}/download/"
        return self.post(path, texts=[text.pk for text in texts], format=format)


@pytest.fixture
def anna(admin_client, project):
    return Admin(admin_client, project)

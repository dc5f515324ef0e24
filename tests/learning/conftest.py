import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.building import run_jobs


@pytest.fixture
def post(admin_client, project):
    """Send a form of the project's, bytes as files, and run the jobs. Gives the page's text."""

    def post(path, **fields):
        for name, value in fields.items():
            if isinstance(value, bytes):
                fields[name] = SimpleUploadedFile(
                    "küldött.zip" if name == "files" else "k.txt", value
                )
        response = admin_client.post(f"/projects/{project.pk}/{path}", fields)
        run_jobs()
        said = " ".join(map(str, response.wsgi_request._messages))
        admin_client.cookies.pop("messages", None)
        return said + response.text

    return post

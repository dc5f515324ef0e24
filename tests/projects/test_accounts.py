from datetime import timedelta

from django.utils import timezone

from antikva.projects import links
from antikva.projects.models import Link, Project, Role, User
from tests.building import PASSWORD, person

ACCOUNT = {"username": "cili", "password1": PASSWORD, "password2": PASSWORD}


def test_the_first_link_creates_the_owner_once(client, db):
    link = links.for_owner()
    assert client.post(link, ACCOUNT).url == "/"
    assert User.objects.get().is_owner
    assert client.post(link, ACCOUNT | {"username": "dani"}).status_code == 404
    assert User.objects.count() == 1


def test_a_weak_password_does_not_use_the_link_up(client, db):
    link = links.for_owner()
    client.post(link, ACCOUNT | {"password1": "password", "password2": "password"})
    assert not User.objects.exists()
    assert client.get(link).status_code == 200


def test_a_later_link_sets_the_owners_password(client, admin):
    new = "a new password 1541"
    client.post(links.for_owner(), {"new_password1": new, "new_password2": new})
    admin.refresh_from_db()
    assert admin.check_password(new)


def test_an_invitation_gives_its_role_until_it_expires(client, project):
    client.post(links.invitation(project, Role.EDITOR), ACCOUNT)
    assert project.memberships.get(user__username="cili").role == Role.EDITOR
    late = links.invitation(project, Role.ADMIN)
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(late).status_code == 404


def test_only_the_owner_creates_projects(client, editor):
    client.force_login(editor)
    assert client.post("/", {"name": "Más"}).status_code == 403


def test_people_see_only_their_own_projects(client, project):
    client.force_login(person("cili", Project.objects.create(name="Más"), Role.ADMIN))
    assert project.name not in client.get("/").text
    assert client.get(f"/projects/{project.pk}/").status_code == 404


def test_a_deleted_project_is_hidden_but_kept(admin_client, project):
    admin_client.post(f"/projects/{project.pk}/delete/")
    assert admin_client.get(f"/projects/{project.pk}/").status_code == 404
    assert Project.objects.get().deleted_at


def test_an_expired_login_does_not_put_the_login_page_in_a_fragment(client, project):
    response = client.get(f"/projects/{project.pk}/", headers={"HX-Request": "true"})
    assert response.status_code == 401
    assert response.headers["HX-Redirect"].startswith("/login/")

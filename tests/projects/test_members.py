from django.test import Client

from antikva.projects import links
from antikva.projects.models import Role
from tests.building import PASSWORD, decide, person


def test_a_project_cannot_lose_its_last_admin(admin_client, admin, editor):
    own, other = admin.memberships.get().pk, editor.memberships.get().pk
    admin_client.post(f"/members/{own}/role/", {"role": Role.READER})
    assert "needs an admin" in admin_client.post(f"/members/{own}/remove/", follow=True).text
    assert admin.memberships.get().role == Role.ADMIN
    admin_client.post(f"/members/{other}/role/", {"role": Role.ADMIN})
    admin_client.post(f"/members/{own}/remove/")
    assert not admin.memberships.exists()


def test_removing_a_person_keeps_their_work_and_ends_their_links(admin_client, project, proposed):
    leaver, text = person("cili", project, Role.ADMIN), proposed("vala")
    decide(text, leaver, 0, "vala")
    spare_key = links.invitation(project, Role.ADMIN, by=leaver)
    admin_client.post(f"/members/{leaver.memberships.get().pk}/remove/")
    assert text.decisions.current().get().action.author == leaver
    theirs = Client()
    theirs.force_login(leaver)
    assert [theirs.post(spare_key).status_code, theirs.get(f"/texts/{text.pk}/").status_code] == [
        404,
        404,
    ]


def test_the_owners_reset_link_works_once_and_ends_old_logins(admin_client, editor):
    old_login, new = Client(), dict.fromkeys(["new_password1", "new_password2"], "új jelszó 1541")
    old_login.force_login(editor)
    link = admin_client.post(f"/accounts/{editor.pk}/reset/").context["link"]
    assert [Client().post(link, new).status_code for _twice in range(2)] == [302, 404]
    editor.refresh_from_db()
    assert editor.check_password("új jelszó 1541")
    assert old_login.get("/").status_code == 302


def test_an_invitation_cannot_take_over_an_account(client, project, editor):
    taken = dict.fromkeys(["password1", "password2"], "másik jelszó 1541") | {"username": "Bela"}
    assert "already exists" in client.post(links.invitation(project, Role.ADMIN), taken).text
    editor.refresh_from_db()
    assert editor.check_password(PASSWORD)

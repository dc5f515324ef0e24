"""Django's sessions and passwords, with the two queries that every request makes prepared."""

from django.contrib.auth import backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from antikva import prepared
from antikva.projects.models import User

_sessions = prepared.select(lambda key, now: Session.objects.filter(pk=key, expire_date__gt=now))
_users = prepared.select(lambda pk: User.objects.filter(pk=pk, is_active=True))


class SessionStore(db.SessionStore):
    def is_stored(self) -> bool:
        return bool(_sessions(self.session_key, timezone.now()))

    def _get_session_from_db(self) -> Session | None:
        found = _sessions(self.session_key, timezone.now())
        if not found:
            self._session_key = None
        return next(iter(found), None)


class Backend(backends.ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_users(user_id)), None)

"""The engine's messages about bad input, in the user's language."""

from django.utils.translation import gettext

from normalizer.errors import MESSAGES, InputError


def describe(error: InputError) -> str:
    return gettext(MESSAGES[error.code]).format(**error.details)

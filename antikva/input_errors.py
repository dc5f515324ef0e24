"""The engine's messages about bad input, in the user's language."""

from django.utils.translation import gettext

from normalizer.errors import MESSAGES, InputError, worded


def describe(error: InputError) -> str:
    return worded(gettext(MESSAGES[error.code]), error.details)

"""What people have taught for a scope. A recipe names it by content, so it can key a cache."""

from itertools import chain
from typing import NamedTuple, Self

from antikva.learning import counts, rules
from antikva.learning.models import Course, Edition, ModelVersion, OwnModel
from antikva.learning.scopes import Scope
from antikva.texts.models import Text
from normalizer.knowledge import PRINTER, TEXT, Knowledge, Layer, Pair, Rule


def version_in_use(project_id: int) -> ModelVersion | None:
    return ModelVersion.objects.filter(project=project_id, in_use=True).first()


class Recipe(NamedTuple):
    project_id: int
    # The digests of the counts in the text's, the printer's and the project's layer.
    layers: tuple[tuple[str, ...], ...]
    rules: tuple[Rule, ...]
    words: tuple[str, ...]
    preferred: tuple[Pair, ...]
    on_trial: bool = False

    @classmethod
    def current(cls, scope: Scope) -> Self:
        return cls.of(scope, version_in_use(scope.project_id))

    @classmethod
    def of(cls, scope: Scope, version: ModelVersion | None) -> Self:
        project_id = scope.project_id
        own = OwnModel.objects.filter(pk=project_id).values_list("layers", flat=True).first()
        layers = [[digest] for digest in own] if own else [[], [], []]
        taught_by_text, taught_by_edition = version.digests() if version else ({}, {})
        texts = Text.objects.visible().filter(project=project_id, pk__in=taught_by_text)
        for pk, printer in texts.order_by("pk").values_list("pk", "print__printer"):
            layers[scope.level(printer, pk)].append(taught_by_text[str(pk)])
        editions = Edition.objects.filter(project=project_id, pk__in=taught_by_edition)
        for pk, printer in editions.order_by("pk").values_list("pk", "printer"):
            layers[scope.level(printer)].append(taught_by_edition[str(pk)])
        course = Course.of(project_id)
        house_rules = tuple(course.words), tuple(sorted(course.preferred.items()))
        return cls(project_id, tuple(map(tuple, layers)), rules.in_force(scope), *house_rules)

    def knowledge(self) -> Knowledge:
        digests = tuple(sorted(chain(*self.layers)))
        whole = counts.add_up_version(self.project_id, digests, self.on_trial)
        text, printer = (
            counts.add_up(self.project_id, self.layers[level], self.on_trial).layer
            for level in (TEXT, PRINTER)
        )
        near = text + printer
        rest = Layer(whole.layer.units - near.units, whole.layer.neighbours - near.neighbours)
        words = tuple(dict.fromkeys([*self.words, *whole.words]))
        return Knowledge(text, printer, rest, self.rules, words, dict(self.preferred))

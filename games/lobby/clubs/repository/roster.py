"""Finding which member each player of a night is. Somebody new becomes a plain name."""

from collections.abc import Mapping, Sequence

from games.kit.names import name_key, numbered
from games.lobby.clubs.models import ClubAlias, ClubMember
from games.lobby.clubs.parts import Played


class Roster:
    def __init__(self, club: int) -> None:
        self._club = club
        members = list(ClubMember.objects.filter(club_id=club).values_list("pk", "name", "visitor_id"))
        aliases = ClubAlias.objects.filter(member__club_id=club).order_by("pk")
        self.names = {member: name for member, name, _ in members}
        self._by_visitor = {visitor: member for member, _, visitor in members if visitor}
        self._by_name: dict[str, int] = {}
        self._by_outside_id: dict[str, int] = {}
        for text, is_outside_id, member in aliases.values_list("text", "is_outside_id", "member_id"):
            if is_outside_id:
                self._by_outside_id[text] = member
            else:
                self._by_name[name_key(text)] = member
        self._by_name |= {name_key(name): member for member, name in self.names.items()}

    def find(self, name: str, outside_id: str = "") -> int | None:
        return self._by_outside_id.get(outside_id) or self._by_name.get(name_key(name))

    def of_visitor(self, visitor: int | None) -> int | None:
        return self._by_visitor.get(visitor) if visitor else None

    def members_for(self, people: Sequence[Played], earlier: Mapping[str, int]) -> list[int]:
        """The member that each is. `earlier` has those whom this game has met already, by their keys."""
        sure = [self._surely(person, earlier) for person in people]
        found: dict[int, int] = {}
        for number in sorted(range(len(people)), key=lambda number: not sure[number]):
            person = people[number]
            member = sure[number] or self.find(person.name) or self._add(person.name)
            if person.place and member in found.values():  # Nobody has two places.
                member = self._namesake(person.name, taken=set(found.values()))
            elif not sure[number] and member in sure:  # That member is at the table already.
                member = self._namesake(person.name, taken=set(found.values()) - {member})
            found[number] = member
            self._remember(person.outside_id, member)
        return [found[number] for number in range(len(people))]

    def _surely(self, person: Played, earlier: Mapping[str, int]) -> int | None:
        if earlier.get(person.key) in self.names:
            return earlier[person.key]
        if person.may_share_device and self.find(person.name):
            return None
        return self.of_visitor(person.visitor)

    def _namesake(self, name: str, *, taken: set[int]) -> int:
        free = next(each for each in numbered(name) if self.find(each) not in taken)
        return self.find(free) or self._add(free)

    def _add(self, name: str) -> int:
        member = ClubMember.objects.create(club_id=self._club, name=name).pk
        self.names[member], self._by_name[name_key(name)] = name, member
        return member

    def _remember(self, outside_id: str, member: int) -> None:
        if outside_id and self._by_outside_id.get(outside_id) != member:
            ClubAlias.objects.filter(member__club_id=self._club, text=outside_id, is_outside_id=True).delete()
            ClubAlias.objects.create(member_id=member, text=outside_id, is_outside_id=True)
            self._by_outside_id[outside_id] = member

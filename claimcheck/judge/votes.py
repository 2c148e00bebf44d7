"""Does it survive other fair choices? How the main check's forks vote."""

from dataclasses import dataclass

from claimcheck.model.findings import Finding, Fork


@dataclass(frozen=True)
class Votes:
    """`needed` is the share of one choice's forks that must agree.

    No fork votes on a figure that `is_fact`. For a claim of chance, unclear and absent agree.
    """

    main: Finding
    needed: float
    is_fact: bool
    claims_chance: bool

    def agrees(self, fork: Fork) -> bool:
        undecided = {fork.outcome, self.main.outcome} <= {"unclear", "absent"}
        return self.main.is_matched_by(fork) or (self.claims_chance and undecided)

    @property
    def voting(self) -> list[Fork]:
        return [fork for fork in self.main.forks if fork.votes and not self.is_fact]

    @property
    def differing(self) -> list[Fork]:
        return [fork for fork in self.voting if not self.agrees(fork)]

    @property
    def agreeing(self) -> int:
        return len(self.voting) - len(self.differing)

    @property
    def failed(self) -> dict[str, list[Fork]]:
        """The choices under which too few agree. Counted apart, none outvotes another."""
        choices: dict[str, list[Fork]] = {}
        for fork in self.voting:
            choices.setdefault(fork.choice, []).append(fork)
        return {
            choice: forks
            for choice, forks in choices.items()
            if sum(map(self.agrees, forks)) < self.needed * len(forks)
        }

    @property
    def dissent(self) -> tuple[str, ...]:
        """Caveats from forks that have no vote but tell a different story."""

        def dissents(fork: Fork) -> bool:
            if self.main.outcome in ("present", "reversed"):
                return not self.agrees(fork)
            return self.is_fact and fork.direction * self.main.direction < 0

        forks = (fork for fork in self.main.forks if fork.caveat and not fork.votes)
        return tuple(dict.fromkeys(fork.caveat for fork in forks if dissents(fork)))

    @property
    def go_both_ways(self) -> bool:
        """Do the reporter's alternatives, with the main analysis, clearly point each way?"""
        tried = (fork for fork in self.main.forks if fork.choice == "alternatives")
        clear = ("present", "reversed")
        ways = {fork.direction for fork in tried if fork.outcome in clear}
        return {1, -1} <= ways | {self.main.direction * (self.main.outcome in clear)}

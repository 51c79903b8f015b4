"""What to draw next, and when to stop."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from secondmark.judging.inquiry import Ask, Inquiry, finished_text, run_of
from secondmark.judging.policy import EXTRA_LEAD_WITHOUT_RECEIPT, FAILED_PROGRAMS, Policy
from secondmark.judging.replies.program import nothing_to_compute
from secondmark.judging.triage import METHODS
from secondmark.judging.votes import Votes, lead_of
from secondmark.records.digests import digest
from secondmark.records.evidence import Group, Sample

_MANY_SAMPLES = 24


@dataclass
class Sampler:
    votes: Votes
    policy: Policy
    nothing_to_compute: bool = False
    # A replay can run out of either kind.
    out_of_solutions: bool = False
    out_of_programs: bool = False

    @property
    def calls_left(self) -> int:
        return self.policy.call_limit - self.votes.drawn("solver", "verifier", "repair")

    def open(self, hard: bool) -> Inquiry[None]:
        """Draw the first wave."""
        policy = self.policy
        solutions = len(policy.methods) or (2 if hard else 1)
        if policy.samples is not None:
            solutions = policy.samples if policy.fixed else min(solutions, policy.samples)
        programs = int(policy.verifier and self.calls_left > 1)
        yield from self._draw(min(solutions, self.calls_left - programs), programs)

    def settle(self, lead_for: Callable[[str], int]) -> Inquiry[None]:
        """Draw until the leading answer has the lead that `lead_for` asks of it, or no call could give it that."""
        while not self.nothing_to_compute:
            groups = self.votes.groups()
            wave = self._next_wave(groups, lead_for(groups[0].answer) if groups else self.policy.lead)
            if wave == (0, 0):
                return
            yield from self._draw(*wave)

    def _room(self) -> tuple[int, int]:
        """How many more solutions and programs may be asked for."""
        votes, policy = self.votes, self.policy
        solutions = self.calls_left if policy.samples is None else policy.samples - votes.drawn("solver")
        programs = (policy.most_programs if votes.computed else FAILED_PROGRAMS) - votes.drawn("verifier")
        if policy.samples is not None:
            programs = min(programs, policy.call_limit - policy.samples - votes.drawn("verifier", "repair"))
        return (
            0 if self.out_of_solutions else solutions,
            0 if self.out_of_programs or not policy.verifier else programs,
        )

    def _next_wave(self, groups: list[Group], lead: int) -> tuple[int, int]:
        """The fewest solutions and programs that would settle the problem if they all agreed with the leader."""
        votes = self.votes
        solutions_room, programs_room = self._room()
        leader = groups[0] if groups else None
        solutions = int(solutions_room > 0 and not (leader and leader.solutions))
        programs = int(programs_room > 0 and not (leader and leader.receipts))
        if not programs and not (leader and leader.receipts):
            lead = max(lead, self.policy.lead + EXTRA_LEAD_WITHOUT_RECEIPT)
        wanted = max(ceil(lead - lead_of(groups)), solutions + programs)
        if wanted > min(self.calls_left, solutions_room + programs_room) and leader and leader.solutions:
            # Nothing can settle it any more; draw on only while the leader could still change.
            wanted = int(lead_of(groups) < min(self.calls_left, solutions_room + programs_room))
        if wanted and len(votes.samples) >= _MANY_SAMPLES:
            # Each wave costs a pass over all the earlier ones, so a long contest takes growing waves.
            wanted = max(wanted, len(votes.samples) // 8)
        wanted = min(wanted, self.calls_left)
        solutions = min(solutions, wanted)
        programs = min(programs, wanted - solutions)
        for _ in range(wanted - solutions - programs):
            programs_turn = votes.drawn("verifier") + programs < votes.drawn("solver") + solutions
            if programs < programs_room and (programs_turn or solutions >= solutions_room):
                programs += 1
            elif solutions < solutions_room:
                solutions += 1
        return solutions, programs

    def _draw(self, solutions: int, programs: int) -> Inquiry[None]:
        votes, methods = self.votes, self.policy.methods or METHODS
        solved, verified = votes.drawn("solver"), votes.drawn("verifier")
        asks = [
            Ask(role="solver", problem=votes.problem, index=index, method=methods[index % len(methods)])
            for index in range(solved, solved + solutions)
        ]
        asks += [Ask(role="verifier", problem=votes.problem, index=i) for i in range(verified, verified + programs)]
        replies: list[Sample | None] = list((yield asks))
        self.out_of_solutions |= any(reply is None for reply in replies[:solutions])
        self.out_of_programs |= any(reply is None for reply in replies[solutions:])
        positions = [votes.add_sample(reply) for reply in replies if reply is not None]
        written = [position for position in positions if votes.samples[position].role == "verifier"]
        declined = [position for position in written if nothing_to_compute(finished_text(votes.samples[position]))]
        yield from self._run([position for position in written if position not in declined])
        self.nothing_to_compute = bool(declined) and not votes.computed

    def _run(self, sources: list[int]) -> Inquiry[None]:
        """Run the programs in these samples, and once more after a repair those that do not compile."""
        votes = self.votes
        runs = {source: run for source in sources if (run := run_of(votes.samples[source], votes.problem.text))}
        votes.objections += ["the reply held no finished program"] * (len(sources) - len(runs))
        if not runs:
            return
        repairs: list[Ask] = []
        for source, receipt in zip(runs, (yield list(runs.values())), strict=True):
            votes.add_receipt(receipt, source)
            sample = votes.samples[source]
            if receipt.status == "syntax_error" and sample.role == "verifier" and len(repairs) < self.calls_left:
                repairs.append(
                    Ask(
                        role="repair",
                        problem=votes.problem,
                        index=sample.index,
                        about=digest(receipt.program),
                        program=receipt.program,
                        objection=receipt.stderr,
                    )
                )
        if repairs:
            yield from self._run([votes.add_sample(reply) for reply in (yield repairs) if reply is not None])

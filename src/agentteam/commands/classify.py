"""What one call of a program does, by the catalogue's rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.commands.catalogue import Catalogue, fits, fits_any, suggested_by
from agentteam.commands.options import Arguments, is_turned_off
from agentteam.commands.tool_model import Goals, Rule, Tool

_ASKS_FOR_HELP = ("--help", "--version")
_UNSET = ("", "0", "false", "no")


class CommandAction(NamedTuple):
    """One thing that a call does. Only a call with several goals has more than one."""

    name: str
    """The program with the subcommand that the rule asked for, such as `cargo test`."""
    does: tuple[str, ...]
    """The rule's effects and those of the options. A goal with no rule has only the latter."""
    rule: Rule | None
    goal: str = ""
    """As it was given, such as `:app:test`."""


class Classification(NamedTuple):
    tool: Tool
    actions: tuple[CommandAction, ...]
    is_certain: bool
    """The call does no more than the actions say. Without this, the guard may refuse the call
    for its actions, but does not allow it for them.
    """
    operands: tuple[str, ...] = ()
    """Those after the subcommand."""

    @property
    def does(self) -> tuple[str, ...]:
        found: list[str] = []
        for action in self.actions:
            found += action.does
        return tuple(dict.fromkeys(found))


def classify(catalogue: Catalogue, words: Sequence[str]) -> Classification | None:
    """What a call does, or None if no rule covers it. Unwrap the call first."""
    program = catalogue.program_of(words[0])
    tool = catalogue.tool(program)
    if tool is None:
        return None
    arguments = Arguments(words[1:], tool.options)
    if len(words) == 2 and words[1] in _ASKS_FOR_HELP:
        return Classification(
            tool, (CommandAction(program, (effects.LOOK,), None),), is_certain=True
        )
    if tool.goals:
        return _classify_goals(catalogue, program, tool, tool.goals, arguments)
    return _classify_call(catalogue, program, tool, arguments)


def option_effects(catalogue: Catalogue, program: str, words: Sequence[str]) -> list[str]:
    """The effects that some arguments add to a call, even of an unknown program.

    `--fix` adds `rewrite`, for example.
    """
    added: list[str] = []
    for rule in option_rules_for(catalogue, program, words):
        added += rule.does
    return added


def option_rules_for(catalogue: Catalogue, program: str, words: Sequence[str]) -> list[Rule]:
    """The first option rule that fits each argument. The program's own go before common ones."""
    tool = catalogue.tool_or_blank(program)
    arguments = Arguments(words, tool.options)
    rules = []
    for rule in (*tool.option_rules, *catalogue.option_rules):
        if _subcommand_for(rule, arguments.operands) is not None:
            rules.append(rule)
    found = []
    for spellings in arguments.spellings():
        for rule in rules:
            if _has_arguments(rule, spellings):
                found.append(rule)
                break
    return found


def variable_effects(catalogue: Catalogue, variables: Mapping[str, str]) -> dict[str, str]:
    """The effects that some variables add to a call, each with the setting that has it."""
    found: dict[str, str] = {}
    for name, value in variables.items():
        if value in _UNSET or "$" in value:
            continue
        setting = f"{name}={value}"
        for effect in suggested_by(setting, catalogue.variables):
            found.setdefault(effect, setting)
    return found


def _classify_call(
    catalogue: Catalogue, program: str, tool: Tool, arguments: Arguments
) -> Classification | None:
    operands = _operands_from_subcommand(tool, arguments)
    given = arguments.all_spellings()
    for rule in tool.rules:
        subcommand = _subcommand_for(rule, operands)
        if subcommand is None or not _has_arguments(rule, given):
            continue
        rest = operands[len(subcommand) :]
        if rule.bare and rest:
            continue
        added = option_effects(catalogue, program, arguments.words)
        does = _net_effects([*rule.does, *added], arguments)
        action = CommandAction(" ".join([program, *subcommand]), does, rule)
        # An unknown option before the subcommand may have taken it as its value.
        is_hidden = bool(subcommand) and _has_unknown_option_first(arguments)
        is_certain = _vouches_for(rule, arguments) and not is_hidden
        return Classification(tool, (action,), is_certain, tuple(rest))
    return None


def _operands_from_subcommand(tool: Tool, arguments: Arguments) -> list[str]:
    """The operands, less the values of unknown options where those hide the subcommand, as
    `prod` does in `kubectl --context prod apply`.
    """
    for rule in tool.rules:
        if rule.subcommands and _subcommand_for(rule, arguments.operands):
            return arguments.operands
    possible_values = set()
    for option in arguments.unknown_options:
        if not option.value:
            possible_values.add(option.position + 1)
    others = []
    for position, operand in zip(arguments.operand_positions, arguments.operands, strict=True):
        if position not in possible_values:
            others.append(operand)
    for rule in tool.rules:
        if rule.subcommands and _subcommand_for(rule, others):
            return others
    return arguments.operands


def _subcommand_for(rule: Rule, operands: Sequence[str]) -> list[str] | None:
    """The operands that make up one of the rule's subcommands, or None if they start otherwise."""
    if not rule.subcommands:
        return []
    return leading_phrase(rule.subcommands, operands)


def leading_phrase(phrases: Iterable[str], operands: Sequence[str]) -> list[str] | None:
    """The first operands, if they spell one of the phrases."""
    for phrase in phrases:
        patterns = phrase.split()
        leading = list(operands[: len(patterns)])
        if len(leading) == len(patterns) and all(map(fits, leading, patterns)):
            return leading
    return None


def _has_arguments(rule: Rule, given: Sequence[str]) -> bool:
    if not rule.arguments:
        return True
    for word in given:
        # No wildcard may take `--fix=false` for `--fix`.
        if word in rule.arguments or (not is_turned_off(word) and fits_any(word, rule.arguments)):
            return True
    return False


def _has_unknown_option_first(arguments: Arguments) -> bool:
    first_operand = arguments.operand_positions[0]
    return any(option.position < first_operand for option in arguments.unknown_options)


def _vouches_for(rule: Rule, arguments: Arguments) -> bool:
    """Whether the rule surely holds: for any arguments, or for these very ones as an example."""
    if rule.never_certain:
        return False
    if rule.any_arguments:
        return True
    import shlex  # Most calls are decided above, and the hook waits for every import.

    return any(shlex.split(example)[1:] == arguments.words for example in rule.match)


def _classify_goals(
    catalogue: Catalogue, program: str, tool: Tool, goals: Goals, arguments: Arguments
) -> Classification:
    added = option_effects(catalogue, program, arguments.words)
    given = arguments.all_spellings()
    actions = []
    # Options can change what any goal does, and there are too many to list the harmful ones.
    is_certain = not arguments.unknown_options
    for goal in _goals_in(arguments):
        if fits_any(goal, goals.targets):
            continue
        module, name = "", goal
        if goals.module_separator:
            module, _, name = goal.rpartition(goals.module_separator)
        rule = _rule_for_goal(tool, name, given)
        does = list(added)
        if rule:
            does = [*rule.does, *added]
            is_certain = is_certain and _vouches_for(rule, arguments)
            if module:
                does.append(effects.PARTIAL)
        actions.append(CommandAction(program, _net_effects(does, arguments), rule, goal))
    return Classification(tool, tuple(actions), is_certain)


def _goals_in(arguments: Arguments) -> list[str]:
    """sbt takes several goals in one word and `+test` for every version of Scala; rebar3 puts
    commas between them.
    """
    positions = set(arguments.operand_positions)
    for option in arguments.options:
        if option.name.startswith("+"):
            positions.add(option.position)
    goals = []
    for position, word in enumerate(arguments.words):
        if position in positions:
            for part in word.split(";"):
                goals.append(part.strip().lstrip("+").rstrip(","))
    return [goal for goal in goals if goal]


def _rule_for_goal(tool: Tool, goal: str, given: Sequence[str]) -> Rule | None:
    for rule in tool.rules:
        is_named = not rule.subcommands or fits_any(goal, rule.subcommands)
        if is_named and _has_arguments(rule, given):
            return rule
    return None


def _net_effects(does: list[str], arguments: Arguments) -> tuple[str, ...]:
    """The effects that are left once those that cancel others have done so."""
    asks_for_help = bool(arguments.words) and arguments.words[-1] in _ASKS_FOR_HELP
    if asks_for_help and not arguments.after_dashes:
        is_check = any(effect in effects.CHECKS for effect in does)
        return (effects.OTHER_CHECK,) if is_check else (effects.RUN_CODE,)
    settled = []
    # A test run that rewrites is recording its results, so it cannot fail.
    runs_no_tests = effects.SKIP_TESTS in does or effects.REWRITE in does
    for effect in does:
        if effect in effects.OUTWARD and effects.DRY_RUN in does:
            settled.append(effects.REMOTE)
        elif effect == effects.BUMP_VERSION and effects.DRY_RUN in does:
            settled.append(effects.CHORE)
        elif effect == effects.TEST and runs_no_tests:
            settled.append(effects.OTHER_CHECK)
        elif effect not in (effects.SKIP_TESTS, effects.DRY_RUN):
            settled.append(effect)
    return tuple(dict.fromkeys(settled))

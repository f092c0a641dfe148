"""Between our types and hikari's. hikari sends an empty list of allowed mentions with every message."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import hikari
from hikari.impl import MessageActionRowBuilder, SlashCommandBuilder

from ledger.commands.command import Request
from ledger.commands.fields import Parameter
from ledger.discord import slash
from ledger.discord.completion import completes
from ledger.discord.markdown import one_line
from ledger.discord.messages import Message, Origin, Values
from ledger.discord.setup import USER

Interaction = hikari.CommandInteraction | hikari.ComponentInteraction | hikari.AutocompleteInteraction
_MAY = hikari.Permissions
PERMISSIONS = _MAY.VIEW_CHANNEL | _MAY.SEND_MESSAGES | _MAY.EMBED_LINKS | _MAY.SEND_MESSAGES_IN_THREADS


def slash_commands() -> list[SlashCommandBuilder]:
    built = []
    for name, group in groupby(slash.models().values(), lambda model: model.verb.split()[0]):
        some = list(group)
        if some[0].verb == name:
            about, options = _about(some[0]), _options(some[0])
        else:
            about, options = f"Change the {name}.", [_subcommand(model) for model in some]
        builder = SlashCommandBuilder(name, about, options=options)
        built.append(builder.set_context_types([hikari.ApplicationContextType.GUILD]))
    return built


def _about(model: type[Request]) -> str:
    return one_line(model.__doc__, 100)


def _subcommand(model: type[Request]) -> hikari.CommandOption:
    kind, name = hikari.OptionType.SUB_COMMAND, model.verb.split()[1]
    return hikari.CommandOption(type=kind, name=name, description=_about(model), options=_options(model))


def _options(model: type[Request]) -> list[hikari.CommandOption]:
    return [
        hikari.CommandOption(
            type=_type(one),
            name=name,
            description=one_line(_help(one), 100),
            is_required=one.required,
            autocomplete=completes(one.mark),
        )
        for name, one in slash.options(model).items()
    ]


def _help(one: Parameter) -> str:
    several = ". For several, put spaces between, and quotes round any with spaces" if one.many else ""
    return one.help or one.mark.label + several


def _type(one: Parameter) -> hikari.OptionType:
    """A number is taken as text, so that the command's own model says what is wrong with it."""
    if one.mark == USER:
        return hikari.OptionType.USER
    return hikari.OptionType.BOOLEAN if one.switch else hikari.OptionType.STRING


def origin_of(interaction: Interaction) -> Origin:
    send = _MAY.SEND_MESSAGES_IN_THREADS if interaction.channel.thread_metadata else _MAY.SEND_MESSAGES
    has = interaction.app_permissions or _MAY.NONE
    may_post = has.all(_MAY.VIEW_CHANNEL, send) or has.all(_MAY.ADMINISTRATOR)
    return Origin(str(interaction.id), str(interaction.user.id), str(interaction.channel_id), may_post)


def asked(interaction: hikari.CommandInteraction | hikari.AutocompleteInteraction) -> tuple[str, Values, str]:
    """The command's name, its options, and the one that is being typed."""
    name = interaction.command_name
    options: Sequence[hikari.CommandInteractionOption] = interaction.options
    if options and options[0].type == hikari.OptionType.SUB_COMMAND:
        name, options = f"{name} {options[0].name}", options[0].options or ()
    values: Values = {x.name: x.value if isinstance(x.value, bool) else str(x.value) for x in options}
    return name, values, next((x.name for x in options if getattr(x, "is_focused", False)), "")


def footer_of(message: hikari.Message) -> str:
    return next((embed.footer.text or "" for embed in message.embeds if embed.footer), "")


def body(message: Message) -> dict[str, Any]:
    """As an edit, it also takes away the buttons and footer that were there."""
    row = MessageActionRowBuilder()
    for one in message.buttons:
        style: Any = hikari.ButtonStyle[one.style.upper()]
        row.add_interactive_button(style, one.id, label=one_line(one.label, 80))
    embeds = [hikari.Embed().set_footer(message.footer)] if message.footer else []
    return {"content": message.text, "components": [row] if message.buttons else [], "embeds": embeds}


def reason(problem: Exception) -> str:
    """Without the request's address, which may hold an interaction's token."""
    if isinstance(problem, hikari.HTTPResponseError):
        return f"{problem.message or 'it was refused'} ({problem.code or int(problem.status)})."
    return "Discord cannot be reached."

"""`judge model`: the optional meaning model for `judge ask`."""

import click

from judge.cli.options import database_option, open_rules


@click.command("model")
@click.argument("action", type=click.Choice(["status", "install", "remove"]))
@click.argument("folder", type=click.Path(exists=True, file_okay=False), required=False)
@database_option
def model_command(action: str, folder: str | None) -> None:
    """Install or remove the meaning model, which helps `judge ask`.

    It needs the `semantic` extra. `install` downloads the model (23 MB), or takes it from FOLDER.

    \b
    Example:
      judge model status
    """
    rules = open_rules()
    if action == "install":
        click.echo("Installing the model and making the entries' vectors. This takes a minute.", err=True)
        rules.install_model(folder)
    elif action == "remove":
        rules.remove_model()
    used = rules.model_in_use()
    click.echo(f"The model in {used} is in use." if used else "No model is in use. See `judge model --help`.")

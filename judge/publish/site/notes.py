"""What a phone needs in order to tell which of its own notes have reached the site."""

from judge.publish.site.contents import Contents


def house_table(contents: Contents) -> list[list[str]]:
    return [[a.id, a.name, a.passage.text] for a in contents.reference.articles.values() if a.house]

"""Write the wiki pack's data: python tools/wiki_data [--out DIR] [--seed N]."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from draft_tables import add_phrases, generate
from editors import add_editors, add_histories, add_talk
from pages import add_articles

STAGES = (add_articles, add_editors, add_histories, add_talk, add_phrases)

if __name__ == "__main__":
    generate("wiki", STAGES, {"articles", "sections", "revisions", "topics", "remarks"})

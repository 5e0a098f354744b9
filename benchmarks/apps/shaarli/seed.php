<?php
// Writes 24 invented bookmarks, two a day; every fifth is private.
require '/usr/share/shaarli/autoload.php';
require_once '/usr/share/shaarli/application/Utils.php';
require_once '/usr/share/shaarli/application/bookmark/LinkUtils.php';
require_once '/usr/share/shaarli/application/http/UrlUtils.php';

$topics = [
    'sailing' => ['Reading tide tables', 'Six useful knots', 'Reefing in a gale', 'Anchoring on sand', 'Night passage checklist', 'Mending a mainsail'],
    'cooking' => ['Smoked haddock chowder', 'Sourdough at sea', 'Plum jam', 'Pickled samphire', 'Oat biscuits', 'Mussels in cider'],
    'garden' => ['Pruning plum trees', 'Seaweed compost', 'Salt-proof hedges', 'Saving bean seeds', 'Cold frame plans', 'Rain barrel sizing'],
    'travel' => ['Island ferry routes', 'Lighthouse walks', 'Sleeper train tips', 'Packing light', 'Puffin watching', 'Coastal campsites'],
];
$links = new Shaarli\Bookmark\BookmarkArray();
for ($id = 0; $id < 24; $id++) {
    $topic = array_keys($topics)[$id % 4];
    $title = $topics[$topic][intdiv($id, 4)];
    $link = new Shaarli\Bookmark\Bookmark();
    $link->setCreated(new DateTime('2024-03-01 09:00 UTC +' . $id * 12 . ' hours'));
    $link->setId($id);
    $link->setTitle($title);
    $link->setUrl("https://$topic.example/" . strtolower(strtr($title, ' ', '-')));
    $link->setDescription('Saved for later: ' . strtolower($title) . '.');
    $link->setTags(match ($id % 7) { 0 => [$topic, 'howto'], 3 => [$topic, 'weekend'], default => [$topic] });
    $link->setPrivate($id % 5 == 4);
    $link->validate();
    $links[$id] = $link;
}
$links->reorder();
file_put_contents('datastore.php', '<?php /* ' . base64_encode(gzdeflate(serialize($links))) . ' */ ?>');

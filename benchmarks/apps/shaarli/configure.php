<?php
// Points Shaarli at the working folder, keeping any settings that the user has changed.
$file = 'config.json.php';
$config = is_file($file) ? json_decode(substr(trim(file_get_contents($file)), 8, -5), true) : [
    'credentials' => ['login' => 'admin', 'salt' => 'harbor', 'hash' => sha1('plum-Harbor-71' . 'admin' . 'harbor')],
    'general' => ['title' => 'Harbor Links', 'timezone' => 'UTC', 'header_link' => '/'],
    'privacy' => ['force_login' => true, 'hide_public_links' => true],
    'updates' => ['check_updates' => false],
    'thumbnails' => ['mode' => 'none'],
    'translation' => ['language' => 'en'],
    'api' => ['enabled' => false, 'secret' => 'invented'],
];
$paths = [
    'data_dir' => '', 'config' => $file, 'datastore' => 'datastore.php', 'ban_file' => 'ipbans.php',
    'updates' => 'updates.txt', 'log' => 'log.txt', 'update_check' => 'lastupdatecheck.txt',
    'history' => 'history.php', 'raintpl_tmp' => 'tmp/', 'thumbnails_cache' => 'cache', 'page_cache' => 'pagecache',
];
foreach ($paths as $key => $path) {
    $config['resource'][$key] = getcwd() . "/$path";
}
file_put_contents($file, "<?php /*\n" . json_encode($config, JSON_PRETTY_PRINT) . "\n*/ ?>");

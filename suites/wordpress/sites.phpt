--TEST--
WordPress: two sites of one user, and a network
--FILE--
<?php

require __DIR__ . '/setup.inc';

$database = new Support\MariaDb();
$sites = ['one' => new Support\WordPress($database, 'one'), 'two' => new Support\WordPress($database, 'two')];
$later = time() + 3600;

foreach ($sites as $name => $site) {
    $site->addPlugin();
    $site->visit("wp_schedule_single_event($later, 'probe', ['later']); wp_schedule_single_event(time() + 1, 'probe', ['$name']);");
}
show('ran', [$sites['one']->notes(1), $sites['two']->notes(1)]);
wait_for(fn () => due_times() === [$later, $later], 'both timers to move on');
$sites['one']->visit("wp_unschedule_hook('probe');");
show('left', array_map(fn ($id) => substr($id, 0, -9), timer_ids()));
$sites['two']->visit("wp_unschedule_hook('probe');");

$network = new Support\WordPress($database, 'network');
$host = substr($network->site->url(''), strlen('http://'));
$network->visit("global \$wpdb; require ABSPATH . 'wp-admin/includes/upgrade.php';
    foreach (\$wpdb->tables('ms_global') as \$table => \$name) { \$wpdb->\$table = \$name; }
    install_network();
    populate_network(1, '$host', 'admin@example.com', 'Network');");
$network->configure(['MULTISITE' => true, 'SUBDOMAIN_INSTALL' => false, 'DOMAIN_CURRENT_SITE' => $host, 'PATH_CURRENT_SITE' => '/']);
// This WordPress drops the colon of a port from a new site's domain.
$network->visit("global \$wpdb;
    switch_to_blog(\$id = wp_insert_site(['domain' => '$host', 'path' => '/quiet/', 'user_id' => 1]));
    \$wpdb->update(\$wpdb->blogs, ['domain' => '$host'], ['blog_id' => \$id]);
    update_option('siteurl', 'http://$host/quiet');
    wp_schedule_single_event(time(), 'probe', ['never visited']);");
$network->addPlugin();
$network->visit();
show('network', $network->notes(1));
wait_until_no_timer();

$network->visit("switch_to_blog(2); wp_schedule_single_event($later, 'probe', ['switched']); restore_current_blog();");
show('switched', array_map(fn ($id) => substr($id, 0, -9), timer_ids()));
$network->visit('wp_delete_site(2);');
show('deleted', timer_ids());
?>
--EXPECT--
ran: [["one"],["two"]]
left: ["wordpress:two:wp_"]
network: ["never visited"]
switched: ["wordpress:network:wp_2_"]
deleted: []

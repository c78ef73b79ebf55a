<?php
// Writes a newsletter for each subscriber, with Twig and Parsedown. Its fault: the same article is converted every time.

namespace Newsletter;

set_include_path('/usr/share/php');
error_reporting(E_ALL & ~E_DEPRECATED);
require 'Twig/autoload.php';
require 'Parsedown/Parsedown.php';

final class Mailer
{
    private \Twig\Environment $twig;
    private \Parsedown $markdown;

    public function __construct(private string $article)
    {
        $letter = '<h1>Dear {{ name|title }}</h1>{{ article|raw }}{% for topic in topics %}<i>{{ topic }}</i>{% endfor %}';
        $this->twig = new \Twig\Environment(new \Twig\Loader\ArrayLoader(['letter' => $letter]));
        $this->markdown = new \Parsedown();
    }

    public function letterFor(array $subscriber): string
    {
        $greeting = $this->markdown->line("*{$subscriber['name']}*");
        $article = $this->markdown->text($this->article); // fault
        return $this->twig->render('letter', ['article' => $greeting . $article] + $subscriber);
    }
}

$section = "## News\n\nThe *spring* range is [here](/spring), with `free` delivery.\n\n- boots\n- **coats**\n\n";
$mailer = new Mailer(str_repeat($section, 12));
$digest = hash_init('md5');
foreach (range(1, 3000) as $id) {
    hash_update($digest, $mailer->letterFor(['name' => "reader $id", 'topics' => ['boots', "size $id"]]));
}
echo hash_final($digest), "\n";

<?php
/** Starts a child that gives each client to `$answer`, until the script ends. Returns its address. */
function serve(callable $answer, string $transport = 'tcp', array $ssl = []): string
{
    $listener = stream_socket_server("$transport://127.0.0.1:0", context: stream_context_create(['ssl' => $ssl]));
    if (($child = pcntl_fork()) === 0) {
        set_error_handler(fn () => true);
        for (pcntl_alarm(60); true;) {
            if ($client = stream_socket_accept($listener, -1)) {
                $answer($client);
                fclose($client);
            }
        }
    }
    register_shutdown_function(fn () => posix_kill($child, SIGKILL));
    return stream_socket_get_name($listener, false);
}

function read_request($client): string
{
    for ($request = ''; trim($line = (string) fgets($client)) !== '';) {
        $request .= $line;
    }
    return $request . (preg_match('/Length: ([1-9]\d*)/', $request, $match) ? fread($client, (int) $match[1]) : '');
}

function tidy(string $text): string
{
    return preg_replace(['/:\d{4,5}\b/', '/\s*\n/'], [':PORT', ' | '], $text) . "\n";
}

set_error_handler(fn ($level, $message) => print('warning: ' . tidy($message)));

//! Where the extensions are safer than PHP's, so that PHP cannot say what to expect.

use crate::assert_contains;
use crate::common::{ROOT, minivm};

/// In the code, `$echo` is the address of a server that answers with the request, or redirects to the query.
fn with_server(code: &str) -> String {
    let start = r#"$answer = function ($client) {
            $request = read_request($client);
            fwrite($client, preg_match('/\?(\S+)/', $request, $to) ? "HTTP/1.1 307 Moved\r\nLocation: $to[1]\r\n\r\n" : "HTTP/1.1 200 OK\r\n\r\n$request");
        };
        $echo = serve($answer);
        $get = fn ($url, $http = []) => file_get_contents($url, context: stream_context_create(compact('http')));"#;
    minivm(["-r", &format!("require '{ROOT}/tests/scripts/network/server.inc'; {start} {code}")]).printed().into()
}

#[test]
fn credentials_follow_a_redirect_only_to_the_same_origin() {
    let sent_to = |target: &str| {
        with_server(&format!(
            r#"echo $get("http://me:secret@$echo/?http://" . {target}, ['header' => "Cookie: c\r\nX-Kept: k"]);"#
        ))
    };
    let (same, other) = (sent_to("$echo"), sent_to("serve($answer)"));
    assert!(same.contains("Authorization: Basic") && same.contains("Cookie: c"), "{same}");
    assert!(other.contains("X-Kept: k") && !other.contains("Authorization") && !other.contains("Cookie"), "{other}");
}

#[test]
fn a_redirect_stays_on_the_web() {
    assert_contains(&with_server(r#"$get("http://$echo/?file://" . __FILE__);"#), "Invalid redirect URL!");
}

#[test]
fn a_line_break_in_a_value_adds_no_header() {
    for option in [
        r#"'header' => ["A: 1\r\nB: 2"]"#,
        r#"'user_agent' => "a\nB: 2""#,
        r#"'method' => "GET / HTTP/1.1\r\nB: 2\r\n""#,
    ] {
        assert_contains(&with_server(&format!(r#"$get("http://$echo/", [{option}]);"#)), "has a line break in it");
    }
}

#[test]
fn endless_headers_are_refused() {
    for piece in [r#""A: 1\r\n""#, "'a'", r#""HTTP/1.1 100 Continue\r\n\r\n""#] {
        let code = format!(
            "$get('http://' . serve(function ($client) {{ while (fwrite($client, str_repeat({piece}, 999))); }}));"
        );
        assert_contains(&with_server(&code), "The headers are larger than 1 MB");
    }
}

#[test]
fn a_callback_cannot_pull_the_database_from_under_sqlite() {
    let code = "$db = new SQLite3(':memory:');
        $db->createFunction('meddle', function () use (&$db, &$statement) {
            echo @$statement->reset() ? 'reset ' : 'refused ';
            $db->close();
            $db = $statement = null;
            gc_collect_cycles();
            return 1;
        });
        $statement = $db->prepare('SELECT meddle()');
        echo get_class($statement->execute());";
    assert_eq!(minivm(["-r", code]).printed(), "refused SQLite3Result");
}

#[test]
fn fetching_from_an_insert_does_not_repeat_it() {
    let code = "$db = new SQLite3(':memory:');
        $db->exec('CREATE TABLE t (v)');
        $db->query('INSERT INTO t VALUES (1)')->fetchArray();
        echo json_encode([$db->query('INSERT INTO t VALUES (2) RETURNING v')->fetchAll(SQLITE3_NUM), $db->querySingle('SELECT count(*) FROM t')]);";
    assert_eq!(minivm(["-r", code]).printed(), "[[[2]],2]");
}

#[test]
fn a_database_whose_callback_holds_it_is_collected() {
    let code = "$db = Pdo\\Sqlite::connect('sqlite::memory:');
        $db->createFunction('own', fn () => $db->lastInsertId());
        $seen = WeakReference::create($db);
        unset($db);
        gc_collect_cycles();
        var_dump($seen->get());";
    assert_eq!(minivm(["-r", code]).printed(), "NULL\n");
}

#[test]
fn sql_stays_within_open_basedir() {
    let outside = tempfile::tempdir().unwrap();
    for sql in [
        "ATTACH '$argv[1]/a' AS a",
        "ATTACH '$argv[1]' || '/a' AS a",
        "ATTACH 'file:$argv[1]/a' AS a",
        "VACUUM INTO '$argv[1]/a'",
    ] {
        let code = format!("(new PDO('sqlite::memory:'))->exec(\"{sql}\");");
        assert_contains(
            minivm(["-d", &format!("open_basedir={ROOT}"), "-r", &code, outside.path().to_str().unwrap()])
                .exits_with(255),
            "authoriz",
        );
    }
    assert_eq!(outside.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_huge_number_is_refused_at_once() {
    for code in [
        "gmp_pow(3, PHP_INT_MAX);",
        "gmp_init(1) << PHP_INT_MAX;",
        "gmp_fact(10 ** 12);",
        "bcpow('7', '99999999999');",
        "bcdiv('1', '3', 2 ** 31 - 1);",
    ] {
        assert_contains(minivm(["-r", code]).exits_with(255), "Fatal error");
    }
}

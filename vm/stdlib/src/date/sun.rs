//! When the sun rises and sets, from Schlyter's approximation of its orbit.

use super::calendar::{DAY, Fields};
use super::moment::Moment;
use super::{default_zone, moment_at};
use crate::prelude::*;

constants! {
    #[deprecated = DEPRECATION] SUNFUNCS_RET_TIMESTAMP = 0,
    #[deprecated = DEPRECATION] SUNFUNCS_RET_STRING = 1,
    #[deprecated = DEPRECATION] SUNFUNCS_RET_DOUBLE = 2,
}

const DEPRECATION: &str = "8.4, as date_sunrise() and date_sunset() were deprecated in 8.1";

/// The sun's path over one place on one day. Angles are in degrees, and hours count from `midnight`.
struct Course {
    /// In UTC, of the date that it is locally.
    midnight: f64,
    latitude: f64,
    transit_hour: f64,
    declination: f64,
    apparent_radius: f64,
}

impl Course {
    fn new(moment: &Moment, latitude: f64, longitude: f64) -> Self {
        const NOON_OF_2000: f64 = 946_728_000.0;
        let midnight = Fields { hour: 0, minute: 0, second: 0, ..moment.wall() }.seconds() as f64;
        let days = (midnight - NOON_OF_2000) / DAY as f64 + 2.0 - longitude / 360.0;
        let (anomaly, perihelion) = (356.047 + 0.985_600_258_5 * days, 282.9404 + 4.70935e-5 * days);
        let (eccentricity, mean) = (0.016_709 - 1.151e-9 * days, anomaly.to_radians());
        let eccentric = mean + eccentricity * mean.sin() * (1.0 + eccentricity * mean.cos());
        let (x, y) = (eccentric.cos() - eccentricity, (1.0 - eccentricity.powi(2)).sqrt() * eccentric.sin());
        let (ecliptic, obliquity) = (y.atan2(x) + perihelion.to_radians(), (23.4393 - 3.563e-7 * days).to_radians());
        let ascension = (ecliptic.sin() * obliquity.cos()).atan2(ecliptic.cos()).to_degrees();
        let hour_angle = (anomaly + perihelion + longitude - ascension + 180.0).rem_euclid(360.0) - 180.0;
        let declination = (ecliptic.sin() * obliquity.sin()).asin().to_degrees();
        Self {
            midnight,
            latitude,
            transit_hour: 12.0 - hour_angle / 15.0,
            declination,
            apparent_radius: 0.2666 / x.hypot(y),
        }
    }

    /// The hours at which the sun passes an altitude, or else whether it stays above.
    fn crossings(&self, altitude: f64) -> Result<[f64; 2], bool> {
        let [altitude, latitude, declination] = [altitude, self.latitude, self.declination].map(f64::to_radians);
        let cosine = (altitude.sin() - latitude.sin() * declination.sin()) / (latitude.cos() * declination.cos());
        let half_day = cosine.acos().to_degrees() / 15.0;
        if cosine.abs() < 1.0 {
            Ok([self.transit_hour - half_day, self.transit_hour + half_day])
        } else {
            Err(cosine < 0.0)
        }
    }

    fn timestamp(&self, hour: f64) -> Value {
        ((hour * 3600.0 + self.midnight) as i64).into()
    }
}

#[builtin]
fn date_sun_info(call: &Call, timestamp: i64, latitude: f64, longitude: f64) -> Result<Array> {
    call.require(latitude.is_finite(), 2, "must be finite")?;
    call.require(longitude.is_finite(), 3, "must be finite")?;
    let course = Course::new(&moment_at(Some(timestamp), default_zone(call.vm)), latitude, longitude);
    let times = |altitude| match course.crossings(altitude) {
        Ok(hours) => hours.map(|hour| course.timestamp(hour)),
        Err(is_above) => [is_above; 2].map(Value::from),
    };
    let [sunrise, sunset] = times(-35.0 / 60.0 - course.apparent_radius);
    let mut info =
        record([("sunrise", sunrise), ("sunset", sunset), ("transit", course.timestamp(course.transit_hour))]);
    for (kind, altitude) in [("civil", -6.0), ("nautical", -12.0), ("astronomical", -18.0)] {
        for (end, time) in ["begin", "end"].into_iter().zip(times(altitude)) {
            info.insert(&Key::from(&*format!("{kind}_twilight_{end}")), time);
        }
    }
    Ok(info)
}

/// `place` has the latitude, longitude, zenith and offset that were given. `event` is 0 for sunrise and 1 for sunset.
fn time_of(call: &Call, timestamp: i64, format: i64, place: [Option<f64>; 4], event: usize) -> Result<Value> {
    let complaint = "must be one of SUNFUNCS_RET_TIMESTAMP, SUNFUNCS_RET_STRING, or SUNFUNCS_RET_DOUBLE";
    call.require((SUNFUNCS_RET_TIMESTAMP..=SUNFUNCS_RET_DOUBLE).contains(&format), 2, complaint)?;
    let moment = moment_at(Some(timestamp), default_zone(call.vm));
    let setting = |name: &str| ops::to_float(&call.vm.setting(name.as_bytes()).unwrap_or_default().into());
    let latitude = place[0].unwrap_or_else(|| setting("date.default_latitude"));
    let longitude = place[1].unwrap_or_else(|| setting("date.default_longitude"));
    let zenith = place[2].unwrap_or_else(|| setting(["date.sunrise_zenith", "date.sunset_zenith"][event]));
    let course = Course::new(&moment, latitude, longitude);
    let Ok(hours) = course.crossings(90.0 - zenith - course.apparent_radius) else {
        return Ok(false.into());
    };
    let local = (hours[event] + place[3].unwrap_or_else(|| (moment.zone.offset_at(0) / 3600).into())).rem_euclid(24.0);
    Ok(match format {
        SUNFUNCS_RET_TIMESTAMP => course.timestamp(hours[event]),
        _ if local.is_nan() => false.into(),
        SUNFUNCS_RET_STRING => format!("{:02}:{:02}", local as u8, (local.fract() * 60.0) as u8).as_str().into(),
        _ => local.into(),
    })
}

macro_rules! events {
    ($($name:ident $event:literal),*) => {
        $(
            #[builtin(returns = "string|int|float|false", deprecated = "8.1, use date_sun_info() instead")]
            fn $name(
                call: &Call,
                timestamp: i64,
                #[default(SUNFUNCS_RET_STRING)] returnFormat: i64,
                #[default(None)] latitude: Option<f64>,
                #[default(None)] longitude: Option<f64>,
                #[default(None)] zenith: Option<f64>,
                #[default(None)] utcOffset: Option<f64>,
            ) -> Result<Value> {
                time_of(call, timestamp, returnFormat, [latitude, longitude, zenith, utcOffset], $event)
            }
        )*
    };
}

events!(date_sunrise 0, date_sunset 1);

// Dates as records write them, such as `2027-01-31`.

/** Today, where this device is. */
export function localDate() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** @param {string} date @param {string} locale @param {Intl.DateTimeFormatOptions} style */
export function dateInWords(date, locale, style = { dateStyle: "medium" }) {
  return new Date(date).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
}

// Read on each request, because logging in again in another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )antikva_csrf=([^;]*)/)?.[1] ?? "";

package io.github.gdsspring.samples.serve;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Keeps other sites' pages out. Loopback alone does not, since they run in a browser on this machine. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class SameOriginFilter extends OncePerRequestFilter {

    private static final Pattern LOCAL_HOST = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1)(:\\d+)?");

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'";

    private static final String REFUSAL = """
            {"status":403,"title":"Forbidden","detail":"Use 127.0.0.1 or localhost, and not from another site's page."}""";

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        response.setHeader("Content-Security-Policy", POLICY);
        response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        if (isAddressedLocally(request) && (isFromOwnPageOrNone(request) || opensThePage(request))) {
            chain.doFilter(request, response);
        } else {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            response.getWriter().write(REFUSAL);
        }
    }

    /** A site that points its own name at 127.0.0.1 counts as the same origin, and only the Host gives it away. */
    private static boolean isAddressedLocally(HttpServletRequest request) {
        String host = request.getHeader(HttpHeaders.HOST);
        return host != null && LOCAL_HOST.matcher(host).matches();
    }

    /** Browsers send no Origin for an image or a script, but do send Sec-Fetch-Site. Other clients send neither. */
    private static boolean isFromOwnPageOrNone(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String site = request.getHeader("Sec-Fetch-Site");
        return (origin == null || origin.equalsIgnoreCase("http://" + request.getHeader(HttpHeaders.HOST)))
                && (site == null || site.equals("same-origin") || site.equals("none"));
    }

    /** A link may lead to the page, which holds no data. */
    private static boolean opensThePage(HttpServletRequest request) {
        return request.getMethod().equals("GET") && request.getRequestURI().equals("/");
    }
}

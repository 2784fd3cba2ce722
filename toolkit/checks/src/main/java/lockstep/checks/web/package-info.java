/** An HTTP test client for a web application's pages, links, forms and responses. */
@NullMarked
package lockstep.checks.web;

import org.jspecify.annotations.NullMarked;

/** The lecture page's HTTP handlers and event stream. */
@NullMarked
package lockstep.stage.web;

import org.jspecify.annotations.NullMarked;

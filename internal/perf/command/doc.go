// Package command ends a child process together with the processes that it started.
package command

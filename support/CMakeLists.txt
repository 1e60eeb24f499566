lift_add_layer(support LINKS Threads::Threads m)

warpmate_tool(feed SOURCES feed.cpp USES job_model warpmate_jobs)
